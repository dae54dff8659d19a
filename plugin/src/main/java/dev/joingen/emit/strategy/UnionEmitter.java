package dev.joingen.emit.strategy;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.JavaTypes;
import dev.joingen.plan.StepPlan;
import java.time.Duration;

/** A tagged union of the inputs, keyed and windowed. Steps in a row on one key add their inputs to one union. */
record UnionEmitter(JavaTypes types) implements StrategyEmitter {
    @Override
    public CodeBlock wire(StepPlan step) {
        Stock stock = new Stock(types, step);
        String left = step.left().variable();
        boolean adds = step.link().joinsPrevious();
        CodeBlock unkeyed = CodeBlock.of(
                "$T.forNextStep($L.aside().rows(), $T.ZERO)", types.support("join.Retime"), left, Duration.class);
        CodeBlock union = adds
                ? CodeBlock.of("$L.then(gated)", left)
                : CodeBlock.of("$T.of(gated)", types.support("stock.UnionJoin"));
        CodeBlock.Builder code = CodeBlock.builder().add(stock.gate(adds ? unkeyed : CodeBlock.of("$L", left), true));
        if (step.link().joinsNext()) {
            return code.addStatement("return $L", union).build();
        }
        return code.addStatement("var union = $L", union)
                .add("$T rows = union.tagged()\n$>$>", stock.results())
                .add(".keyBy($T::key, $L.keyType())\n", types.support("stock.Tagged"), stock.definition())
                .add(".window($L)\n", stock.assigner())
                .add(".process(union.pairByTag(), $T.TYPE);\n$<$<", types.record(step.result()))
                .addStatement("return union.with(rows)")
                .build();
    }
}
