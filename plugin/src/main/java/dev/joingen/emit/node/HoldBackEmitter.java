package dev.joingen.emit.node;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.plan.HoldBackNode;
import dev.joingen.template.Template;
import java.util.Optional;

/** Wires the delay of the watermark between two steps. */
record HoldBackEmitter(JavaTypes types, HoldBackNode node) implements NodeEmitter {
    @Override
    public CodeBlock rows() {
        return CodeBlock.of("$L", node.variable());
    }

    @Override
    public Optional<Variable> variable() {
        return Optional.of(Variable.local(
                node.variable(),
                CodeBlock.of(
                        "$T.forNextStep($L, $L)",
                        types.support(Template.TIMESTAMP_ADJUSTER),
                        NodeEmitter.of(node.input(), types).rows(),
                        Snippets.duration(node.length()))));
    }
}
