package dev.joingen.support.operator;

import java.io.Serializable;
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
        implements Serializable {}
