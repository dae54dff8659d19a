package dev.joingen.support.operator.dedupe;

import dev.joingen.support.operator.Stamped;
import dev.joingen.support.state.log.BlockPool;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import dev.joingen.support.state.log.Timeline;
import dev.joingen.support.time.Timed;
import java.util.function.Consumer;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/** The open runs of repeats. A run begins with a key's row, and has that key's rows for a fixed time after it. It may hold one of them. */
final class Runs<T> {
    private final long within;
    private final Consumer<T> onEnd;

    /** By key: when its run ends, and the row that it holds. */
    private final Table<String, String, Stamped<T>> open;

    private final Timeline<String, Stamped<T>> ends;

    /** The consumer gets the row that a run holds when it ends. */
    Runs(
            AbstractStreamOperator<?> operator,
            TypeSerializer<Stamped<T>> rows,
            long within,
            BlockPool blocks,
            Consumer<T> onEnd)
            throws Exception {
        this.within = within;
        this.onEnd = onEnd;
        this.open = Table.withoutNames(operator, "runs", rows, blocks);
        this.ends = Timeline.open(operator, "ends", rows, blocks);
    }

    /** Takes a key's rows in time order, and returns whether this one begins a run. A held row replaces the run's earlier one. */
    boolean add(String key, Timed row, @Nullable T held) throws Exception {
        Stamped<T> run = runOf(key);
        if (run != null && !Timed.isAfter(row, run)) {
            if (held != null) {
                open.put(key, 0, "", 0, new Stamped<>(run.time(), run.nanosOfMillisecond(), held));
            }
            return false;
        }
        if (run != null) {
            end(key, run);
        }
        open.put(key, 0, "", 0, new Stamped<>(row.time() + within, row.nanosOfMillisecond(), held));

        ends.add(key, new Stamped<>(row.time() + within, null), false);
        return true;
    }

    /** All rows up to and including the time must have been added. */
    void endThrough(long time) throws Exception {
        while (ends.advance(time)) {
            Stamped<T> run = runOf(ends.key());
            if (run != null && run.time() <= time) {
                end(ends.key(), run);
            }
        }
        ends.expire(time, null);
    }

    private @Nullable Stamped<T> runOf(String key) throws Exception {
        TableEntry<String, String, Stamped<T>> entry = open.get(key, 0, "");
        return entry == null ? null : entry.value();
    }

    private void end(String key, Stamped<T> run) throws Exception {
        open.remove(key, 0, "");
        if (run.row() != null) {
            onEnd.accept(run.row());
        }
    }

    void snapshot() throws Exception {
        open.snapshot();
        ends.snapshot();
    }
}
