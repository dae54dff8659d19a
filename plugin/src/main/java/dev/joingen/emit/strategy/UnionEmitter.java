package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.JavaTypes;
import dev.joingen.plan.StepPlan;

/** A tagged union of the inputs, keyed and windowed. */
record UnionEmitter(JavaTypes types) implements StrategyEmitter {
    @Override
    public CodeBlock wire(StepPlan step) {
        Stock stock = new Stock(types, step);
        ClassName pair = types.support("stock.Pair");
        return CodeBlock.builder()
                .add(stock.gate(true))
                .addStatement(
                        "$T lefts =$Wgated.left().map($T::ofLeft, $T.type(gated.place()))", stock.pairs(), pair, pair)
                .addStatement(
                        "$T rights =$Wgated.right().map($T::ofRight, $T.type(gated.place()))",
                        stock.pairs(),
                        pair,
                        pair)
                .add("$T rows = $T.union(lefts, rights)\n$>$>", stock.results(), types.support("Wiring"))
                .add(".keyBy($T::key, $L)\n", pair, stock.keyType())
                .add(".window($L)\n", stock.assigner())
                .add(
                        ".process(new $T<>($L), $T.TYPE);\n$<$<",
                        types.support("stock.PairByTag"),
                        stock.definition(),
                        types.record(step.result()))
                .addStatement("return gated.with(gated.place().namedJoin(rows, $S, $S))", "union", "union")
                .build();
    }
}
