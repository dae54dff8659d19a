package dev.joingen.support.released;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.changelog.StoredRow;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.State;
import org.apache.flink.api.common.state.StateDescriptor;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.KeyedStateFunction;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * Reads a side's rows in state format 1: a value or a map for each key, and then the changes that were still in the buffer.
 */
public final class ReleasedRows<K, S> {
    private final AbstractStreamOperator<?> operator;
    private final @Nullable Duration ttl;
    private final Target<K, S> target;

    /** Takes each row with its key and its name. */
    public interface Target<K, S> {
        /** Null removes the row. */
        void put(K key, Object name, @Nullable StoredRow<S> stored) throws Exception;
    }

    private ReleasedRows(AbstractStreamOperator<?> operator, @Nullable Duration ttl, Target<K, S> target) {
        this.operator = operator;
        this.ttl = ttl;
        this.target = target;
    }

    public static <K, S> void move(
            AbstractStreamOperator<?> operator,
            String side,
            RetentionPolicy retention,
            TypeSerializer<S> rows,
            Target<K, S> target)
            throws Exception {
        ReleasedRows<K, S> migration = new ReleasedRows<>(operator, retention.ttl(), target);
        TypeSerializer<StoredRow<S>> entries = new StoredRow.Serializer<>(rows);
        switch (retention.layout()) {
            case ONE_ROW -> migration.drainValues(new ValueStateDescriptor<>(side + " row", entries));
            case BY_PRIMARY_KEY ->
                migration.drainMaps(
                        new MapStateDescriptor<>(side + " rows by key", StringSerializer.INSTANCE, entries),
                        (id, stored) -> stored);
            case COUNTED ->
                migration.drainMaps(
                        new MapStateDescriptor<>(
                                side + " row counts", rows, new StoredRow.Serializer<>(BooleanSerializer.INSTANCE)),
                        (row, counts) -> new StoredRow<>(row, counts.copies(), counts.matches(), counts.written()));
        }
        new KeyGroupLists<K, UnsavedChange<S>>(operator, side + " buffer", new UnsavedChange.Serializer<>(rows))
                .drain(entry -> {
                    UnsavedChange<S> change = requireNonNull(entry.value());
                    target.put(entry.key(), change.name(), change.stored());
                });
    }

    private void drainValues(ValueStateDescriptor<StoredRow<S>> descriptor) throws Exception {
        drain(operator, descriptor, ttl, (K key, ValueState<StoredRow<S>> state) -> target.put(key, "", state.value()));
    }

    private <N, V> void drainMaps(MapStateDescriptor<N, V> descriptor, BiFunction<N, V, StoredRow<S>> unpack)
            throws Exception {
        drain(operator, descriptor, ttl, (K key, MapState<N, V> state) -> {
            for (Map.Entry<N, V> entry : state.entries()) {
                target.put(key, entry.getKey(), unpack.apply(entry.getKey(), entry.getValue()));
            }
        });
    }

    /** Hands over each key's state, and clears it. */
    static <K, T extends State, V> void drain(
            AbstractStreamOperator<?> operator,
            StateDescriptor<T, V> descriptor,
            @Nullable Duration ttl,
            KeyedStateFunction<K, T> move)
            throws Exception {
        if (ttl != null) {
            descriptor.enableTimeToLive(StateTtlConfig.newBuilder(ttl).build());
        }
        KeyedStateBackend<K> backend = operator.getKeyedStateBackend();
        // A backend lists only the keys of state that has been declared.
        backend.getPartitionedState(VoidNamespace.INSTANCE, VoidNamespaceSerializer.INSTANCE, descriptor);
        backend.applyToAllKeys(VoidNamespace.INSTANCE, VoidNamespaceSerializer.INSTANCE, descriptor, (key, state) -> {
            move.process(key, state);
            // The target may have set another key.
            operator.setCurrentKey(key);
            state.clear();
        });
    }
}
