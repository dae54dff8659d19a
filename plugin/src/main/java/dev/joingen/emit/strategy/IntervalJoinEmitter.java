package dev.joingen.emit.strategy;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.JavaTypes;
import dev.joingen.emit.Snippets;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Bound;

/** Flink's {@code intervalJoin}. */
record IntervalJoinEmitter(JavaTypes types) implements StrategyEmitter {
    @Override
    public CodeBlock wire(StepPlan step) {
        Stock stock = new Stock(types, step);
        Bound.Interval interval = (Bound.Interval) step.bound();
        return CodeBlock.builder()
                .add(stock.gate(false))
                .add("$T rows = gated.left()\n$>$>", stock.results())
                .add(".keyBy(gated.key())\n")
                .add(".intervalJoin(gated.right().keyBy(gated.key()))\n")
                .add(".between($L, $L)\n", Snippets.duration(interval.from()), Snippets.duration(interval.to()))
                .add(interval.fromExclusive() ? ".lowerBoundExclusive()\n" : "")
                .add(interval.toExclusive() ? ".upperBoundExclusive()\n" : "")
                .add(
                        ".process(new $T<>($L), $T.TYPE);\n$<$<",
                        types.support("stock.SelectPairs"),
                        stock.definition(),
                        types.record(step.result()))
                .addStatement("return gated.with(gated.place().namedJoin(rows, $S, $S))", "interval-join", "interval")
                .build();
    }
}
