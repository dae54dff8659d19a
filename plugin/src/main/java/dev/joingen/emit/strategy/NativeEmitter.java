package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.JavaTypes;
import dev.joingen.emit.Snippets;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Bound;
import java.util.List;

/** The project's own operators. */
record NativeEmitter(JavaTypes types) implements StrategyEmitter {
    @Override
    public CodeBlock wire(StepPlan step) {
        Parts parts = new Parts(types, step);
        if (step.bound() instanceof Bound.Unbounded) {
            return CodeBlock.of(
                    "return $T.of($L);\n",
                    types.support("changing.UnboundedJoin"),
                    Snippets.arguments(parts.changingSides()));
        }
        if (step.bound() instanceof Bound.Lookup lookup) {
            return parts.lookup(types.support("lookup.LookupJoin"), lookup, "");
        }
        ClassName join = types.support("join.NativeJoin");
        if (step.bound() instanceof Bound.Temporal) {
            return CodeBlock.of(
                    "return $T.temporal($L);\n", join, Snippets.arguments(List.of(parts.versions(), parts.maxAge())));
        }
        return CodeBlock.of(
                "return new $T<>($L, $L, $L, options)\n$>$>.$L;\n$<$<",
                join,
                parts.definition(),
                step.left().variable(),
                step.right().variable(),
                bound(step));
    }

    private CodeBlock bound(StepPlan step) {
        if (step.bound() instanceof Bound.Interval interval) {
            return CodeBlock.of(
                    "interval($L, $L)", Snippets.duration(interval.first()), Snippets.duration(interval.last()));
        }
        if (step.bound() instanceof Bound.Session session) {
            return CodeBlock.of(
                    "$L($L)",
                    step.link().holdBack() == null ? "session" : "sessionBeforeTimedStep",
                    Snippets.duration(session.gap()));
        }
        return CodeBlock.of(
                "$L($L)",
                step.link().sharesWindow() ? "sharedWindow" : "window",
                WindowCode.windows(types, step.bound()));
    }
}
