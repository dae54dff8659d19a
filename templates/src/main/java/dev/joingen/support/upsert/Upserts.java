package dev.joingen.support.upsert;

import dev.joingen.support.Change;
import dev.joingen.support.Ttl;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.job.Written;
import java.time.Duration;
import java.util.ArrayList;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A result on its way to a sink that keeps one row for each primary key. */
public final class Upserts<T> {
    private final DataStream<Change<T>> changes;
    private final SerializableSupplier<RowShape<T>> shape;
    private final @Nullable TypeSerializer<T> retractable;
    private final @Nullable Duration ttl;

    private Upserts(
            DataStream<Change<T>> changes,
            SerializableSupplier<RowShape<T>> shape,
            @Nullable TypeSerializer<T> retractable,
            @Nullable Duration ttl) {
        this.changes = changes;
        this.shape = shape;
        this.retractable = retractable;
        this.ttl = ttl;
    }

    /** Rows that are never taken back. Each replaces the one that has its key. */
    public static <T> Upserts<T> ofRows(DataStream<T> rows, SerializableSupplier<RowShape<T>> shape) {
        return new Upserts<>(Change.inserts(rows), shape, null, null);
    }

    public static <T> Upserts<T> ofChanges(
            DataStream<Change<T>> changes, TypeInformation<T> type, SerializableSupplier<RowShape<T>> shape) {
        return new Upserts<>(
                changes,
                shape,
                type.createSerializer(changes.getExecutionConfig().getSerializerConfig()),
                null);
    }

    /** Forgets a key's rows after this long, as the join does. The sink keeps them. */
    public Upserts<T> forgottenAfter(Duration time) {
        return new Upserts<>(changes, shape, retractable, Ttl.over(time, changes));
    }

    public SerializableSupplier<RowShape<T>> shape() {
        return shape;
    }

    public boolean deletes() {
        return retractable != null;
    }

    /**
     * For each key, from one subtask and in order, its newest row or its deletion.
     *
     * @param transactional whether the sink takes back what it has written since the last checkpoint when the job fails
     */
    public DataStream<Change<T>> byKey(String role, boolean transactional) {
        DataStream<Change<T>> keyed = changes.keyBy(new ByKey<>(shape), Types.STRING);
        if (retractable != null) {
            keyed = keyed.transform(
                            "settle by primary key", changes.getType(), new Settle<>(retractable, ttl, transactional))
                    .uid(role + ".settle");
        }
        return Written.counted(role, keyed);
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
