package dev.joingen.emit.node;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.emit.record.Records;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SelectNode;
import java.util.List;
import java.util.Optional;

/** An output has a record. One of several is made from the results by an operator of its own. */
record SelectEmitter(JavaTypes types, SelectNode node) implements NodeEmitter {
    @Override
    public CodeBlock rows() {
        return node.isProjected()
                ? CodeBlock.of("$L", node.accessor())
                : NodeEmitter.of(node.input(), types).rows();
    }

    @Override
    public Optional<Variable> variable() {
        if (!node.isProjected()) {
            return Optional.empty();
        }
        Plan plan = types.plan();
        return Optional.of(Variable.kept(
                node.accessor(),
                new OutputsClass(plan, types)
                        .stream(node, NodeEmitter.of(node.input(), types).rows()),
                types.stream(types.record(node.row()), plan.givesChanges())));
    }

    @Override
    public List<TypeSpec.Builder> classes() {
        String name = node.output().name();
        return node.isProjected()
                ? List.of(new Records(types)
                        .visible(
                                node.row(), "output " + name, Snippets.doc("A row of the output " + name + "."), false))
                : List.of();
    }
}
