package dev.joingen.emit.strategy;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.JavaTypes;
import dev.joingen.emit.Snippets;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Bound;

/** The project's own operators. */
record NativeEmitter(JavaTypes types) implements StrategyEmitter {
    @Override
    public CodeBlock wire(StepPlan step) {
        return CodeBlock.of(
                "return new $T<>($T.STEP, $L, $L, options)\n$>$>.$L;\n$<$<",
                types.support("join.NativeJoin"),
                types.generated(step.className()),
                step.left().variable(),
                step.right().variable(),
                bound(step.bound()));
    }

    private CodeBlock bound(Bound bound) {
        if (bound instanceof Bound.Interval interval) {
            return CodeBlock.of(
                    "interval($L, $L)", Snippets.duration(interval.first()), Snippets.duration(interval.last()));
        }
        if (bound instanceof Bound.Session session) {
            return CodeBlock.of("session($L)", Snippets.duration(session.gap()));
        }
        return CodeBlock.of("window($L)", WindowCode.windows(types, bound));
    }
}
