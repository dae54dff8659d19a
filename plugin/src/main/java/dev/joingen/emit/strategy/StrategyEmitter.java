package dev.joingen.emit.strategy;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.joingen.emit.JavaTypes;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Strategy;
import java.util.List;
import java.util.Optional;

/** Emits the wiring of a step on one strategy. */
public interface StrategyEmitter {
    /**
     * The body of a method that returns the step's {@code Joined}. Its parameters are the two streams, named as the
     * sides' variables, and {@code options}.
     */
    CodeBlock wire(StepPlan step);

    /** Methods for the step's class. */
    default List<MethodSpec> members(StepPlan step) {
        return List.of();
    }

    /** The text of a {@code .sql} resource beside the step's class. */
    default Optional<String> query(StepPlan step) {
        return Optional.empty();
    }

    static StrategyEmitter of(Strategy strategy, JavaTypes types) {
        return switch (strategy) {
            case NATIVE -> new NativeEmitter(types);
            case COGROUP -> new CoGroupEmitter(types);
            case UNION -> new UnionEmitter(types);
            case INTERVAL_JOIN -> new IntervalJoinEmitter(types);
            case SQL -> new SqlEmitter(types);
        };
    }
}
