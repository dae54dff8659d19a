package dev.joingen.support.serial;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.List;
import org.apache.flink.api.common.typeutils.CompositeTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.util.InstantiationUtil;

/**
 * A serializer of a generic holder, made of the serializers of what it holds. A subclass has one constructor, which
 * takes exactly those, and savepoints store its name.
 */
public abstract class NestingSerializer<T> extends ImmutableSerializer<T> {
    private static final long serialVersionUID = 1L;

    private final TypeSerializer<?>[] nested;

    protected NestingSerializer(TypeSerializer<?>... nested) {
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

    /** Savepoints store this class's name. */
    public static final class Snapshot<T> extends CompositeTypeSerializerSnapshot<T, NestingSerializer<T>> {
        private Class<?> type = NestingSerializer.class;

        /** For Flink, on a restore. */
        public Snapshot() {}

        private Snapshot(NestingSerializer<T> serializer) {
            super(serializer);
            type = serializer.getClass();
        }

        @Override
        protected int getCurrentOuterSnapshotVersion() {
            return 1;
        }

        @Override
        protected void writeOuterSnapshot(DataOutputView out) throws IOException {
            out.writeUTF(type.getName());
        }

        @Override
        protected void readOuterSnapshot(int version, DataInputView in, ClassLoader classes) throws IOException {
            type = InstantiationUtil.resolveClassByName(in, classes, NestingSerializer.class);
        }

        @Override
        protected OuterSchemaCompatibility resolveOuterSchemaCompatibility(TypeSerializerSnapshot<T> old) {
            return old instanceof Snapshot<T> that && that.type == type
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
                Constructor<?> constructor = type.getDeclaredConstructors()[0];
                constructor.setAccessible(true);
                return (NestingSerializer<T>)
                        constructor.newInstance(constructor.isVarArgs() ? new Object[] {nested} : nested);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot make a " + type.getName(), e);
            }
        }
    }
}
