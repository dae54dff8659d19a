package dev.joingen.support.connector;

import dev.joingen.support.Change;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowShape;
import java.util.ArrayList;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A result on its way to a sink that keeps one row for each primary key. */
public class Upserts<T> {
    private final DataStream<Change<T>> changes;
    private final SerializableSupplier<RowShape<T>> shape;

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

    /**
     * For each key, from one subtask and in order, its newest row or its deletion.
     *
     * @param transactional whether the sink takes back what it has written since the last checkpoint when the job fails
     */
    public DataStream<Change<T>> byKey(String role, boolean transactional) {
        return WrittenRowCounter.counted(
                role,
                reduced(
                        WholeKeys.only(changes, role, shape, deletes()).keyBy(new ByKey<>(shape), Types.STRING),
                        role,
                        transactional));
    }

    /** What the sink is to write of the changes, which are keyed by the primary key. */
    protected DataStream<Change<T>> reduced(DataStream<Change<T>> keyed, String role, boolean transactional) {
        return keyed;
    }

    private static final class ByKey<T> implements KeySelector<Change<T>, String> {
        private static final long serialVersionUID = 1L;

        private final SerializableSupplier<RowShape<T>> shapes;
        private transient @Nullable RowShape<T> key;

        ByKey(SerializableSupplier<RowShape<T>> shapes) {
            this.shapes = shapes;
        }

        @Override
        public String getKey(Change<T> change) {
            if (key == null) {
                key = shapes.get().primaryKey();
            }
            return Json.write(new ArrayList<>(
                    key.plain(change.row(), Conventions.STANDARD).values()));
        }
    }
}
