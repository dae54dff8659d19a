package dev.joingen.emit.strategy;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.plan.JoinNode;
import dev.joingen.template.Template;
import java.time.Duration;

/** A tagged union of the inputs, keyed and windowed. Steps in a row on one key add their inputs to one union. */
record UnionEmitter(JavaTypes types, JoinNode step, StepCode code) implements StrategyEmitter {
    @Override
    public CodeBlock wire() {
        String left = step.left().variable();
        CodeBlock.Builder wiring = CodeBlock.builder();
        CodeBlock union;
        if (step.fusedWithPrevious()) {
            String unkeyed = code.local("unkeyed");
            wiring.add(Snippets.comment(
                            "The earlier step's results with a NULL key are not in the union, so they enter here."))
                    .addStatement(
                            "var $L = $T.forNextStep($L.aside().rows(), $T.ZERO)",
                            unkeyed,
                            types.support(Template.TIMESTAMP_ADJUSTER),
                            left,
                            Duration.class)
                    .add(code.declareInputs(CodeBlock.of("$L", unkeyed)));
            union = CodeBlock.of("$L.then(gated)", left);
        } else {
            wiring.add(code.declareInputs());
            union = CodeBlock.of("$T.of(gated)", types.support(Template.UNION_JOIN));
        }
        wiring.add(code.declareGated(true));
        if (step.fusedWithNext()) {
            return wiring.add(Snippets.comment(
                            "The next step has the same key and windows, so it adds its input to this union."))
                    .addStatement("return $L", union)
                    .build();
        }
        return wiring.add(Snippets.comment("Tags each row with its input, and pairs the rows of each key and window."))
                .addStatement("var union = $L", union)
                .add("$T rows = union.tagged()\n$>$>", code.results())
                .add(".keyBy($T::key, $L.keyType())\n", types.support(Template.TAGGED), code.definition())
                .add(".window($L)\n", new TimingCode(types).assigner(step))
                .add(".process(union.pairByTag(), $T.TYPE);\n$<$<", types.record(step.result()))
                .add(Snippets.comment("Adds the results of the rows with a NULL key, and the streams of late rows."))
                .addStatement("return union.with(rows)")
                .build();
    }
}
