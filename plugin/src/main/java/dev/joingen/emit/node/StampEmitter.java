package dev.joingen.emit.node;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.plan.InputPlan;
import dev.joingen.plan.StampNode;
import dev.joingen.template.Template;
import java.util.Optional;

/** Wires the operator behind {@code time: processing}. */
record StampEmitter(JavaTypes types, StampNode node) implements NodeEmitter {
    @Override
    public CodeBlock rows() {
        return CodeBlock.of("$L", node.variable());
    }

    @Override
    public Optional<Variable> variable() {
        InputPlan side = node.side();
        return Optional.of(Variable.local(
                node.variable(),
                CodeBlock.of(
                        "$T.$L($L, $L,$W$L, options)",
                        types.support(Template.PROCESSING_TIME_STAMPER),
                        side.input().isChanging() ? "changes" : "rows",
                        Snippets.string(side.step().name()),
                        types.side(side),
                        NodeEmitter.of(node.input(), types).rows())));
    }
}
