package dev.joingen.emit.strategy;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.JavaTypes;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Strategy;

/** Emits the wiring of a step on one strategy. */
public interface StrategyEmitter {
    /**
     * The body of a method that returns the step's {@code Joined}. Its parameters are the two streams, named as the
     * sides' variables, and {@code options}.
     */
    CodeBlock wire(StepPlan step);

    static StrategyEmitter of(Strategy strategy, JavaTypes types) {
        return new NativeEmitter(types);
    }
}
