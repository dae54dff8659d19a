package dev.joingen.support.serial;

import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;

/** The base of each generated record's serializer. A subclass has a constructor without parameters. */
public abstract class RowSerializer<T> extends ImmutableSerializer<T> {
    private static final long serialVersionUID = 1L;

    /** What the record is to its join, such as {@code input orders}. A savepoint finds the serializer by it. */
    public abstract String role();

    /** The fields as they are written, each as a {@link StoredField}. A savepoint records them. */
    public abstract List<String> layout();

    /** The spec's revision, if this is an output's record. Saved rows of a lower one are known to be out of date. */
    public int revision() {
        return 1;
    }

    /** About how much heap the row takes, which bounds the join's buffer. */
    public abstract long footprint(T row);

    @Override
    protected final List<Object> parts() {
        return List.of();
    }

    @Override
    public final TypeSerializerSnapshot<T> snapshotConfiguration() {
        return new RowSerializerSnapshot<>(this);
    }
}
