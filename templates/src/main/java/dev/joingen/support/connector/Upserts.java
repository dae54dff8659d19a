package dev.joingen.support.connector;

import dev.joingen.support.Change;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.job.Job;
import java.io.Serializable;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;

/** A result on its way to a sink that keeps one row for each primary key. */
public class Upserts<T> {
    private final DataStream<Change<T>> changes;
    private final SerializableSupplier<RowShape<T>> shape;

    /**
     * What the upserts must know of their sink.
     *
     * @param place where and in which format it writes. After a change to that, a rebuild writes every row.
     * @param isTransactional whether it takes back what it has written since the last checkpoint when the job fails
     */
    public record Target(String role, String place, boolean isTransactional) implements Serializable {}

    protected Upserts(DataStream<Change<T>> changes, SerializableSupplier<RowShape<T>> shape) {
        this.changes = changes;
        this.shape = shape;
    }

    /** Rows that are never taken back. Each replaces the one that has its key. */
    public static <T> Upserts<T> ofRows(DataStream<T> rows, SerializableSupplier<RowShape<T>> shape) {
        return new Upserts<>(Change.inserts(rows), shape);
    }

    public SerializableSupplier<RowShape<T>> shape() {
        return shape;
    }

    public boolean deletes() {
        return false;
    }

    /** Whether the sink is to have each change at once. */
    public boolean isUrgent() {
        return false;
    }

    /** For each key, from one subtask and in order, its newest row or its deletion. */
    public DataStream<Change<T>> byKey(Job job, Target sink) {
        return WrittenRowCounter.counted(
                sink.role(), reduced(job, WholeKeys.only(changes, sink.role(), shape, deletes()), sink));
    }

    /** What the sink is to write of the changes. */
    protected DataStream<Change<T>> reduced(Job job, DataStream<Change<T>> whole, Target sink) {
        SinkKeys<T> keys = new SinkKeys<>(shape);
        return whole.keyBy(change -> keys.of(change.row()), Types.STRING);
    }
}
