package dev.joingen.support.operator;

import dev.joingen.support.metrics.RowCounter;
import dev.joingen.support.metrics.StepCount;
import java.io.Serializable;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * Everything about a join of the inputs {@code A} and {@code B} except its bound.
 *
 * @param name the prefix of the operators' names and UIDs
 * @param keyType its serializer must be stateless
 */
public record Step<A, B, K, L, R, O>(
        String name,
        JoinType type,
        JoinSide<A, K, L> left,
        JoinSide<B, K, R> right,
        JoinLogic<K, L, R, O> logic,
        TypeInformation<K> keyType,
        TypeInformation<O> resultType)
        implements Serializable {
    public RowCounter countMatched(RuntimeContext context) {
        return new RowCounter(context, new StepCount(name, left.name(), right.name(), name, RowCounter.Kind.MATCHED));
    }

    /** The side is one of this step's. */
    public RowCounter countUnmatched(RuntimeContext context, JoinSide<?, ?, ?> side) {
        return new RowCounter(
                context, new StepCount(name, left.name(), right.name(), side.name(), RowCounter.Kind.UNMATCHED));
    }
}
