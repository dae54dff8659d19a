package dev.joingen.support.released;

import dev.joingen.support.Change;
import java.io.IOException;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.util.function.ThrowingConsumer;

/** Reads the upserts that state formats 1 and 2 have yet to write: one change for a key, with a timer whose time is a checkpoint's number. */
public final class ReleasedUpserts {
    private ReleasedUpserts() {}

    /** The consumer gets each change while its key is Flink's current one. The timers stay, and are due at once. */
    public static <T> void move(
            RuntimeContext context,
            InternalTimerService<VoidNamespace> changed,
            TypeSerializer<T> rows,
            ThrowingConsumer<Change<T>, IOException> target)
            throws Exception {
        ValueState<Change<T>> unwritten =
                context.getState(new ValueStateDescriptor<>("unwritten", Change.serializer(rows)));
        changed.forEachEventTimeTimer((namespace, checkpoint) -> {
            Change<T> change = unwritten.value();
            if (change != null) {
                target.accept(change);
                unwritten.clear();
            }
        });
    }
}
