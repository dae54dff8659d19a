package dev.joingen.support.serial;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.List;
import org.apache.flink.api.common.typeutils.CompositeTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * A serializer of a generic holder, made of the serializers of what it holds. A subclass has one constructor, which
 * takes exactly those.
 */
public abstract class NestingSerializer<T> extends ImmutableSerializer<T> {
    private static final long serialVersionUID = 1L;

    private final SerializerId id;
    private final TypeSerializer<?>[] nested;

    protected NestingSerializer(SerializerId id, TypeSerializer<?>... nested) {
        this.id = id;
        this.nested = nested;
    }

    @Override
    protected final List<Object> parts() {
        return List.of((Object[]) nested);
    }

    @Override
    public final TypeSerializerSnapshot<T> snapshotConfiguration() {
        return new Snapshot<>(this);
    }

    /** Flink loads this class by the name in a savepoint, so it cannot move. */
    public static class Snapshot<T> extends CompositeTypeSerializerSnapshot<T, NestingSerializer<T>> {
        private SerializerId id;

        /** For Flink, on a restore. */
        @SuppressWarnings("NullAway.Init")
        public Snapshot() {}

        private Snapshot(NestingSerializer<T> serializer) {
            super(serializer);
            id = serializer.id;
        }

        @Override
        protected int getCurrentOuterSnapshotVersion() {
            return 2;
        }

        @Override
        protected void writeOuterSnapshot(DataOutputView out) throws IOException {
            out.writeUTF(id.id);
        }

        @Override
        protected void readOuterSnapshot(int version, DataInputView in, ClassLoader classes) throws IOException {
            id = SerializerId.of(in.readUTF());
        }

        @Override
        protected OuterSchemaCompatibility resolveOuterSchemaCompatibility(TypeSerializerSnapshot<T> old) {
            return old instanceof Snapshot<T> that && that.id == id
                    ? OuterSchemaCompatibility.COMPATIBLE_AS_IS
                    : OuterSchemaCompatibility.INCOMPATIBLE;
        }

        @Override
        protected TypeSerializer<?>[] getNestedSerializers(NestingSerializer<T> serializer) {
            return serializer.nested;
        }

        @Override
        @SuppressWarnings("unchecked")
        protected NestingSerializer<T> createOuterSerializerWithNestedSerializers(TypeSerializer<?>[] nested) {
            try {
                Constructor<?> constructor = id.serializerClass().getDeclaredConstructors()[0];
                constructor.setAccessible(true);
                return (NestingSerializer<T>)
                        constructor.newInstance(constructor.isVarArgs() ? new Object[] {nested} : nested);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot make the serializer " + id, e);
            }
        }
    }
}
