package dev.joingen.plan;

import dev.joingen.check.expr.Formula;
import dev.joingen.spec.Bound;
import dev.joingen.spec.JoinType;
import dev.joingen.spec.Match;
import dev.joingen.spec.Strategy;
import dev.joingen.spec.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join of two streams.
 *
 * @param name the prefix of its operators' names and UIDs
 * @param key the parts of its key
 * @param columns the values of the result's components
 */
public record StepPlan(
        String name,
        String className,
        JoinType type,
        Bound bound,
        Match match,
        Strategy strategy,
        SidePlan left,
        SidePlan right,
        RecordPlan key,
        @Nullable Formula condition,
        RecordPlan result,
        List<Formula> columns,
        @Nullable Formula where,
        Link link) {

    /** Whether the key is a single value of a type that Flink hashes well itself, and so needs no record. */
    public boolean hasPlainKey() {
        Type first = key.components().get(0).type();
        return key.components().size() == 1 && (first.isWhole() || first == Type.Simple.STRING);
    }
}
