package dev.joingen.emit.node;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.plan.UnionNode;
import dev.joingen.template.Template;
import java.util.Optional;
import java.util.stream.IntStream;

/** Wires a {@code union}. Where some branches change, the rows of the others become inserts. */
record UnionAllEmitter(JavaTypes types, UnionNode node) implements NodeEmitter {
    @Override
    public CodeBlock rows() {
        return CodeBlock.of("$L", node.variable());
    }

    @Override
    public Optional<Variable> variable() {
        return IntStream.range(0, node.inputs().size())
                .mapToObj(this::branch)
                .reduce((merged, next) ->
                        CodeBlock.of("$T.union($L, $L)", types.support(Template.WIRING), merged, next))
                .map(union -> Variable.local(node.variable(), union));
    }

    private CodeBlock branch(int index) {
        CodeBlock rows = NodeEmitter.of(node.inputs().get(index), types).rows();
        return node.changing() > 0 && index >= node.changing()
                ? CodeBlock.of("$T.inserts($L)", types.support(Template.CHANGE), rows)
                : rows;
    }
}
