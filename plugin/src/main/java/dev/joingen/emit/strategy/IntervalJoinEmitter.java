package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Bound;
import dev.joingen.plan.JoinNode;
import dev.joingen.template.Template;

/** Flink's {@code intervalJoin}. */
record IntervalJoinEmitter(JavaTypes types, JoinNode step, StepCode code) implements StrategyEmitter {
    @Override
    public CodeBlock wire() {
        Bound.Interval interval = (Bound.Interval) step.bound();
        ClassName function = types.support(Template.SELECT_PAIRS);
        return CodeBlock.builder()
                .add(code.declareInputs())
                .add(code.declareGated(false))
                .add(Snippets.comment("Pairs the rows within the interval, and computes each pair's result."))
                .add("$T rows = gated.left()\n$>$>", code.results())
                .add(".keyBy(gated.key())\n")
                .add(".intervalJoin(gated.right().keyBy(gated.key()))\n")
                .add(".between($L, $L)\n", Snippets.duration(interval.from()), Snippets.duration(interval.to()))
                .add(interval.fromExclusive() ? ".lowerBoundExclusive()\n" : "")
                .add(interval.toExclusive() ? ".upperBoundExclusive()\n" : "")
                .add(
                        ".process(new $T<>($L, options), $T.TYPE);\n$<$<",
                        function,
                        code.definition(),
                        types.record(step.result()))
                .add(Snippets.comment("Names the operator, and adds the streams of late rows."))
                .addStatement("return $T.results(gated, rows)", function)
                .build();
    }
}
