package dev.joingen.support.serial;

import dev.joingen.support.DataException;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** What a savepoint knows of a generated serializer. It also stores this class's name, so the name is fixed. */
public final class RowSerializerSnapshot<T> implements TypeSerializerSnapshot<T> {
    private static final int VERSION = 1;

    private String serializerClass;
    private List<String> layout;
    private ClassLoader classLoader;

    /** For Flink, which then calls {@link #readSnapshot}. */
    public RowSerializerSnapshot() {}

    RowSerializerSnapshot(RowSerializer<T> serializer) {
        serializerClass = serializer.getClass().getName();
        layout = serializer.layout();
        classLoader = serializer.getClass().getClassLoader();
    }

    @Override
    public int getCurrentVersion() {
        return VERSION;
    }

    @Override
    public void writeSnapshot(DataOutputView out) throws IOException {
        Wire.writeString(serializerClass, out);
        Wire.writeList(layout, out, Wire::writeString);
    }

    @Override
    public void readSnapshot(int version, DataInputView in, ClassLoader userClassLoader) throws IOException {
        if (version != VERSION) {
            throw new IOException("the state has format " + version + ", but this job reads format " + VERSION);
        }
        serializerClass = Wire.readString(in);
        layout = Wire.readList(in, Wire::readString);
        classLoader = userClassLoader;
    }

    /** The heap backend reads with this before it asks about compatibility, so the layout is checked here too. */
    @Override
    @SuppressWarnings("unchecked")
    public TypeSerializer<T> restoreSerializer() {
        RowSerializer<T> serializer;
        try {
            Constructor<?> constructor =
                    Class.forName(serializerClass, true, classLoader).getDeclaredConstructor();
            constructor.setAccessible(true);
            serializer = (RowSerializer<T>) constructor.newInstance();
        } catch (ReflectiveOperationException e) {
            throw new DataException("the state was written by " + serializerClass + ", which this job lacks", e);
        }
        String obstacle = MigratingSerializer.obstacle(layout, serializer.layout());
        if (obstacle != null) {
            throw new DataException("the state does not fit " + serializerClass + ": " + obstacle);
        }
        return serializer.layout().equals(layout) ? serializer : new MigratingSerializer<>(layout, serializer);
    }

    @Override
    public TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(TypeSerializerSnapshot<T> old) {
        if (!(old instanceof RowSerializerSnapshot<T> that)
                || MigratingSerializer.obstacle(that.layout, layout) != null) {
            return TypeSerializerSchemaCompatibility.incompatible();
        }
        return layout.equals(that.layout)
                ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                : TypeSerializerSchemaCompatibility.compatibleAfterMigration();
    }
}
