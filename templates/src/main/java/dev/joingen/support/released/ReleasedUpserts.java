package dev.joingen.support.released;

import dev.joingen.support.Change;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.state.Ttl;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.runtime.state.KeyedStateFunction;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.util.StateMigrationException;
import org.apache.flink.util.function.BiConsumerWithException;
import org.jspecify.annotations.Nullable;

/** Reads the keyed state that the upsert stage has in state formats 1 and 2. */
public final class ReleasedUpserts {
    private ReleasedUpserts() {}

    /** Hands over each key's rows that have not been taken back, and then the change that it has yet to write, if any. */
    public static <T> void move(
            SelfKeyedOperator<?> operator,
            TypeSerializer<T> rows,
            @Nullable Duration ttl,
            BiConsumerWithException<String, List<T>, Exception> live,
            BiConsumerWithException<String, Change<T>, Exception> unwritten)
            throws Exception {
        KeyedStateFunction<String, ValueState<List<T>>> moveLive = (key, state) -> {
            List<T> list = state.value();
            if (list != null) {
                live.accept(key, list);
            }
        };
        try {
            ReleasedRows.drain(operator, new ValueStateDescriptor<>("rows", new ListSerializer<>(rows)), ttl, moveLive);
        } catch (StateMigrationException e) {
            // A new revision can add or remove the TTL, and Flink 1.20 reads state only in the form that it has.
            ReleasedRows.drain(
                    operator,
                    new ValueStateDescriptor<>("rows", new ListSerializer<>(rows)),
                    ttl == null ? Ttl.NEVER : null,
                    moveLive);
        }
        ReleasedRows.drain(
                operator,
                new ValueStateDescriptor<>("unwritten", Change.serializer(rows)),
                null,
                (String key, ValueState<Change<T>> state) -> unwritten.accept(key, state.value()));
        new ReleasedTimers<String, VoidNamespace>(timer -> {})
                .fireAll(operator, operator.timers(), "changed", VoidNamespaceSerializer.INSTANCE);
    }
}
