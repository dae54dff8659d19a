package dev.joingen.support.serial;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSchemaCompatibility;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * What a savepoint knows of a generated serializer. Flink loads this class by the name in a savepoint, so it cannot
 * move.
 */
public class RowSerializerSnapshot<T> implements TypeSerializerSnapshot<T> {
    private static final int VERSION = 3;

    /** The role of a {@code row} type's serializer, which no state has as its own. */
    private static final String NESTED = "nested";

    /** No spec has so many records whose names clash. */
    private static final int MOST_NUMBERS = 20;

    private String serializerClass;

    /** Null in format 1, which has only the class. */
    private @Nullable String role;

    private List<String> layout;
    private int revision;
    private ClassLoader classLoader;

    /** For Flink, which then calls {@link #readSnapshot}. */
    public RowSerializerSnapshot() {}

    RowSerializerSnapshot(RowSerializer<T> serializer) {
        serializerClass = serializer.getClass().getName();
        role = serializer.role();
        layout = serializer.layout();
        revision = serializer.revision();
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
        Wire.writeNullable(role, out, Wire::writeString);
        out.writeInt(revision);
    }

    @Override
    public void readSnapshot(int version, DataInputView in, ClassLoader userClassLoader) throws IOException {
        if (version > VERSION) {
            throw new IOException("the state has format " + version + ", but this job reads formats up to " + VERSION);
        }
        serializerClass = Wire.readString(in);
        layout = Wire.readList(in, Wire::readString);
        role = version == 1 ? null : Wire.readNullable(in, Wire::readString);
        revision = version < 3 ? 1 : in.readInt();
        classLoader = userClassLoader;
    }

    /** The heap backend reads with this before it asks about compatibility, so the layout is checked here too. */
    @Override
    public TypeSerializer<T> restoreSerializer() {
        RowSerializer<T> serializer = possibleClasses()
                .map(this::load)
                .flatMap(Optional::stream)
                .filter(found -> role == null
                        ? !found.role().equals(NESTED)
                        : found.role().equals(role) || found.role().equals(role + ".1"))
                .findFirst()
                .orElseThrow(() -> new UnreadableStateException(
                        "the state was written by " + serializerClass + ", which this job lacks"));
        if (revision < serializer.revision() && !serializer.layout().equals(layout)) {
            return MigratingSerializer.ofOutdated(layout, serializer);
        }
        String obstacle = MigratingSerializer.obstacle(layout, serializer.layout());
        if (obstacle != null) {
            throw new UnreadableStateException("the state does not fit " + serializerClass + ": " + obstacle);
        }
        return serializer.layout().equals(layout) ? serializer : new MigratingSerializer<>(layout, serializer, true);
    }

    /**
     * The names that the serializer's class may have by now. A generated class gets a number when a {@code row} field has taken its
     * name, and such a field can come or go: {@code PaidStep$Left$Serializer} may have become {@code PaidStep2$Left$Serializer}.
     * A join's only step gets the number 1, in its class and in its role, when a second one follows.
     */
    private Stream<String> possibleClasses() {
        int end = serializerClass.indexOf('$');
        String top = serializerClass.substring(0, end);
        return Stream.iterate(
                        top,
                        name -> !name.isEmpty(),
                        name -> name.matches(".*\\d") ? name.substring(0, name.length() - 1) : "")
                .flatMap(name ->
                        IntStream.rangeClosed(0, MOST_NUMBERS).mapToObj(number -> number == 0 ? name : name + number))
                .map(name -> name + serializerClass.substring(end));
    }

    @SuppressWarnings("unchecked")
    private Optional<RowSerializer<T>> load(String name) {
        try {
            Constructor<?> constructor = Class.forName(name, true, classLoader).getDeclaredConstructor();
            constructor.setAccessible(true);
            return Optional.of((RowSerializer<T>) constructor.newInstance());
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make a " + name, e);
        }
    }

    @Override
    public TypeSerializerSchemaCompatibility<T> resolveSchemaCompatibility(TypeSerializerSnapshot<T> old) {
        if (!(old instanceof RowSerializerSnapshot<T> that)
                || (that.revision >= revision && MigratingSerializer.obstacle(that.layout, layout) != null)) {
            return TypeSerializerSchemaCompatibility.incompatible();
        }
        return layout.equals(that.layout)
                ? TypeSerializerSchemaCompatibility.compatibleAsIs()
                : TypeSerializerSchemaCompatibility.compatibleAfterMigration();
    }
}
