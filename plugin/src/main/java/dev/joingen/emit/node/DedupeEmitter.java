package dev.joingen.emit.node;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.plan.DedupeNode;
import dev.joingen.plan.InputPlan;
import dev.joingen.template.Template;
import java.util.Optional;

/** Wires the operator behind an input's {@code dedupe}. */
record DedupeEmitter(JavaTypes types, DedupeNode node) implements NodeEmitter {
    @Override
    public CodeBlock rows() {
        return CodeBlock.of("$L.rows()", node.variable());
    }

    @Override
    public Optional<Variable> variable() {
        InputPlan side = node.side();
        CodeBlock value = CodeBlock.of(
                "$T.$L($L, $L,$W$L, options)",
                types.support(Template.DEDUPE_OPERATOR),
                types.plan().spec().usage().isMatched(side.input()) ? "inArrivalOrder" : "of",
                Snippets.string(side.step().name()),
                types.side(side),
                NodeEmitter.of(node.input(), types).rows());
        return Optional.of(Variable.kept(node.variable(), value, types.streams(side, side, types.record(side.row()))));
    }

    @Override
    public CodeBlock lateRows(InputPlan input) {
        return CodeBlock.of("$L.lateLeft()", node.variable());
    }
}
