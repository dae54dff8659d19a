package dev.joingen.support.operator.unbounded;

import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.changelog.StoredRow;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.jspecify.annotations.Nullable;

/** One side's rows for Flink's current key, in the state backend. A row's name is its id, or itself where rows are counted. */
interface BackendRows<S> {
    @Nullable
    StoredRow<S> get(Object name) throws Exception;

    /** Null removes the entry. */
    void put(Object name, @Nullable StoredRow<S> entry) throws Exception;

    /** The name and the entry of one that passes the test, or null. */
    Map.@Nullable Entry<Object, StoredRow<S>> findAny(Predicate<StoredRow<S>> test) throws Exception;

    /** Replaces each entry by what the function gives. If that is the entry itself, nothing is written. */
    void update(BiFunction<Object, StoredRow<S>, StoredRow<S>> function) throws Exception;

    /** The name of the keyed state in which a side of this name has its rows. */
    static String stateName(String side, RetentionPolicy.Layout layout) {
        return switch (layout) {
            case ONE_ROW -> side + " row";
            case BY_PRIMARY_KEY -> side + " rows by key";
            case COUNTED -> side + " row counts";
        };
    }

    @SuppressWarnings("unchecked")
    static <S> BackendRows<S> open(
            RuntimeContext context, String side, RetentionPolicy retention, TypeSerializer<S> rows) {
        TypeSerializer<StoredRow<S>> entries = new StoredRow.Serializer<>(rows);
        String name = stateName(side, retention.layout());
        return switch (retention.layout()) {
            case ONE_ROW -> new One<>(context.getState(retention.expiring(new ValueStateDescriptor<>(name, entries))));
            case BY_PRIMARY_KEY ->
                new Many<>(
                        context.getMapState(
                                retention.expiring(new MapStateDescriptor<>(name, StringSerializer.INSTANCE, entries))),
                        id -> (String) id,
                        entry -> entry,
                        (id, entry) -> entry);
            case COUNTED ->
                new Many<>(
                        context.getMapState(retention.expiring(new MapStateDescriptor<>(
                                name, rows, new StoredRow.Serializer<>(BooleanSerializer.INSTANCE)))),
                        row -> (S) row,
                        // The row is the map's key, so the value has only a placeholder for it.
                        entry -> new StoredRow<>(true, entry.copies(), entry.matches(), entry.written()),
                        (row, counts) -> new StoredRow<>(row, counts.copies(), counts.matches(), counts.written()));
        };
    }

    /** At most one row, whose id is empty. */
    record One<S>(ValueState<StoredRow<S>> state) implements BackendRows<S> {
        @Override
        public @Nullable StoredRow<S> get(Object name) throws IOException {
            return state.value();
        }

        @Override
        public void put(Object name, @Nullable StoredRow<S> entry) throws IOException {
            state.update(entry);
        }

        @Override
        public Map.@Nullable Entry<Object, StoredRow<S>> findAny(Predicate<StoredRow<S>> test) throws IOException {
            StoredRow<S> entry = state.value();
            return entry != null && test.test(entry) ? Map.entry("", entry) : null;
        }

        @Override
        public void update(BiFunction<Object, StoredRow<S>, StoredRow<S>> function) throws IOException {
            StoredRow<S> entry = state.value();
            StoredRow<S> updated = entry == null ? null : function.apply("", entry);
            if (!Objects.equals(updated, entry)) {
                state.update(updated);
            }
        }
    }

    /** A map, with the functions between an entry and the map's key and value. */
    record Many<S, I, V>(
            MapState<I, V> state,
            Function<Object, I> key,
            Function<StoredRow<S>, V> pack,
            BiFunction<I, V, StoredRow<S>> unpack)
            implements BackendRows<S> {
        @Override
        public @Nullable StoredRow<S> get(Object name) throws Exception {
            V value = state.get(key.apply(name));
            return value == null ? null : unpack.apply(key.apply(name), value);
        }

        @Override
        public void put(Object name, @Nullable StoredRow<S> entry) throws Exception {
            if (entry == null) {
                state.remove(key.apply(name));
            } else {
                state.put(key.apply(name), pack.apply(entry));
            }
        }

        @Override
        public Map.@Nullable Entry<Object, StoredRow<S>> findAny(Predicate<StoredRow<S>> test) throws Exception {
            for (Map.Entry<I, V> entry : state.entries()) {
                StoredRow<S> stored = unpack.apply(entry.getKey(), entry.getValue());
                if (test.test(stored)) {
                    return Map.entry(entry.getKey(), stored);
                }
            }
            return null;
        }

        @Override
        public void update(BiFunction<Object, StoredRow<S>, StoredRow<S>> function) throws Exception {
            // With a ttl, Flink iterates over copies of the entries, so setValue would write nothing.
            Map<I, V> changed = new HashMap<>();
            for (Map.Entry<I, V> entry : state.entries()) {
                StoredRow<S> stored = unpack.apply(entry.getKey(), entry.getValue());
                StoredRow<S> updated = function.apply(entry.getKey(), stored);
                if (!updated.equals(stored)) {
                    changed.put(entry.getKey(), pack.apply(updated));
                }
            }
            if (!changed.isEmpty()) {
                state.putAll(changed);
            }
        }
    }
}
