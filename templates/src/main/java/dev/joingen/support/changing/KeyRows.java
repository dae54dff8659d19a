package dev.joingen.support.changing;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.jspecify.annotations.Nullable;

/** One side's rows for the current key, in one of the layouts. */
interface KeyRows<S> {
    /** The entry that has the id, or that equals the row. */
    @Nullable
    Stored<S> get(String id, @Nullable S row) throws Exception;

    /** Null removes the entry. */
    void put(String id, @Nullable S row, @Nullable Stored<S> entry) throws Exception;

    /** Replaces each entry by what the function gives. If that is the entry itself, nothing is written. */
    void update(UnaryOperator<Stored<S>> function) throws Exception;

    static <S> KeyRows<S> open(RuntimeContext context, String name, Keep keep, TypeSerializer<S> rows) {
        TypeSerializer<Stored<S>> entries = new Stored.Serializer<>(rows);
        return switch (keep.layout()) {
            case ONE_ROW ->
                new One<>(context.getState(keep.expiring(new ValueStateDescriptor<>(name + " row", entries))));
            case BY_PRIMARY_KEY ->
                new Many<>(
                        context.getMapState(keep.expiring(
                                new MapStateDescriptor<>(name + " rows by key", StringSerializer.INSTANCE, entries))),
                        (id, row) -> id,
                        entry -> entry,
                        (id, entry) -> entry);
            case COUNTED ->
                new Many<>(
                        context.getMapState(keep.expiring(new MapStateDescriptor<>(
                                name + " row counts", rows, new Stored.Serializer<>(BooleanSerializer.INSTANCE)))),
                        (id, row) -> requireNonNull(row),
                        // The row is the map's key, so the value has only a placeholder for it.
                        entry -> new Stored<>(true, entry.copies(), entry.matches(), entry.written()),
                        (row, counts) -> new Stored<>(row, counts.copies(), counts.matches(), counts.written()));
        };
    }

    /** At most one row. */
    record One<S>(ValueState<Stored<S>> state) implements KeyRows<S> {
        @Override
        public @Nullable Stored<S> get(String id, @Nullable S row) throws IOException {
            return state.value();
        }

        @Override
        public void put(String id, @Nullable S row, @Nullable Stored<S> entry) throws IOException {
            state.update(entry);
        }

        @Override
        public void update(UnaryOperator<Stored<S>> function) throws IOException {
            Stored<S> entry = state.value();
            Stored<S> updated = entry == null ? null : function.apply(entry);
            if (!Objects.equals(updated, entry)) {
                state.update(updated);
            }
        }
    }

    /** A map, with the functions between an entry and the map's key and value. */
    record Many<S, I, V>(
            MapState<I, V> state,
            BiFunction<String, @Nullable S, I> name,
            Function<Stored<S>, V> pack,
            BiFunction<I, V, Stored<S>> unpack)
            implements KeyRows<S> {
        @Override
        public @Nullable Stored<S> get(String id, @Nullable S row) throws Exception {
            I key = name.apply(id, row);
            V value = state.get(key);
            return value == null ? null : unpack.apply(key, value);
        }

        @Override
        public void put(String id, @Nullable S row, @Nullable Stored<S> entry) throws Exception {
            if (entry == null) {
                state.remove(name.apply(id, row));
            } else {
                state.put(name.apply(id, row), pack.apply(entry));
            }
        }

        @Override
        public void update(UnaryOperator<Stored<S>> function) throws Exception {
            // With a ttl, Flink iterates over copies of the entries, so setValue would write nothing.
            Map<I, V> changed = new HashMap<>();
            for (Map.Entry<I, V> entry : state.entries()) {
                Stored<S> stored = unpack.apply(entry.getKey(), entry.getValue());
                Stored<S> updated = function.apply(stored);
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
