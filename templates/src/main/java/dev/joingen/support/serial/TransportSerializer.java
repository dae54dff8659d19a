package dev.joingen.support.serial;

import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;

/** A serializer of values that pass between the generated operators and are never kept in state. */
public abstract class TransportSerializer<T> extends ImmutableSerializer<T> {
    private static final long serialVersionUID = 1L;

    @Override
    public final TypeSerializerSnapshot<T> snapshotConfiguration() {
        throw new UnsupportedOperationException(getClass().getSimpleName() + " is not a format for state");
    }
}
