package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.JavaTypes;
import dev.joingen.plan.StepPlan;

/** Flink's {@code coGroup}. */
record CoGroupEmitter(JavaTypes types) implements StrategyEmitter {
    @Override
    public CodeBlock wire(StepPlan step) {
        Stock stock = new Stock(types, step);
        ClassName function = types.support("stock.CoGroupPairs");
        return CodeBlock.builder()
                .add(stock.gate(true))
                .add("$T pairs = gated.left()\n$>$>", stock.pairs())
                .add(".coGroup(gated.right())\n")
                .add(".where(gated.key())\n")
                .add(".equalTo(gated.key())\n")
                .add(".window($L)\n", stock.assigner())
                .add(
                        ".apply(new $T<>($L), $T.type(gated.place()));\n$<$<",
                        function,
                        stock.definition(),
                        types.support("stock.Pair"))
                .addStatement("return $T.results(gated, pairs)", function)
                .build();
    }
}
