package dev.joingen.emit.node;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.plan.InputPlan;
import dev.joingen.plan.NormalizeNode;
import dev.joingen.plan.SidePlan;
import dev.joingen.template.Template;
import java.util.List;
import java.util.Optional;

/** Wires the operator that makes a changing input's changes exact. */
record NormalizeEmitter(JavaTypes types, NormalizeNode node) implements NodeEmitter {
    @Override
    public CodeBlock rows() {
        return CodeBlock.of("$L", node.variable());
    }

    @Override
    public Optional<Variable> variable() {
        InputPlan side = node.side();
        CodeBlock retention = CodeBlock.of(
                "new $1T($1T.Layout.$2L, /* ttl= */ $3L)",
                types.support(Template.RETENTION_POLICY),
                side.input().primaryKey().isEmpty() ? SidePlan.Layout.COUNTED : SidePlan.Layout.BY_PRIMARY_KEY,
                node.ttl() == null ? "null" : Snippets.duration(node.ttl()));
        List<CodeBlock> arguments = List.of(
                Snippets.string(node.prefix()),
                types.side(side),
                CodeBlock.of("$T.SERIALIZER", types.record(side.row())),
                NodeEmitter.of(node.input(), types).rows(),
                retention,
                CodeBlock.of("options"));
        return Optional.of(Variable.local(
                node.variable(),
                CodeBlock.of("$T.of($L)", types.support(Template.EXACT_CHANGES), CodeBlock.join(arguments, ",$W"))));
    }
}
