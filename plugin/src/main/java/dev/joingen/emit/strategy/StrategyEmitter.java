package dev.joingen.emit.strategy;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.plan.JoinNode;

/** Emits the wiring of a step on one strategy. */
public interface StrategyEmitter {
    /** The body of a method that returns the step's streams. Its parameters are the two inputs, named as the sides' variables, and {@code options}. */
    CodeBlock wire();

    /** Adds what the wiring needs to the step's class. */
    default void addMembers(TypeSpec.Builder stepClass) {}

    static StrategyEmitter of(JoinNode step, JavaTypes types) {
        StepCode code = new StepCode(types, step);
        return switch (step.strategy()) {
            case NATIVE -> new NativeEmitter(types, step, code);
            case COGROUP -> new CoGroupEmitter(types, step, code);
            case UNION -> new UnionEmitter(types, step, code);
            case INTERVAL_JOIN -> new IntervalJoinEmitter(types, step, code);
            case SQL -> new SqlEmitter(types, step, code);
        };
    }
}
