package dev.joingen.support.serial;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows that were saved with other fields. A field that is gone is skipped, and a new one is NULL. It writes rows as they
 * are now.
 */
final class MigratingSerializer<T> extends ImmutableSerializer<T> {
    private static final long serialVersionUID = 1L;

    private final List<String> saved;
    private final RowSerializer<T> current;
    private final boolean keepsValues;
    private transient @Nullable Layouts layouts;

    MigratingSerializer(List<String> saved, RowSerializer<T> current, boolean keepsValues) {
        this.saved = saved;
        this.current = current;
        this.keepsValues = keepsValues;
    }

    /** For the results of an earlier revision. Unless they have the same columns, each becomes a blank row, which no new result is taken for. */
    static <T> MigratingSerializer<T> ofOutdated(List<String> saved, RowSerializer<T> current) {
        return new MigratingSerializer<>(saved, current, columnsOf(saved).equals(columnsOf(current.layout())));
    }

    private static List<String> columnsOf(List<String> layout) {
        return layout.stream()
                .map(StoredField::of)
                .map(field -> field.name() + " " + field.type())
                .toList();
    }

    /** Why rows with the saved fields cannot become rows with the current ones, or null if they can. */
    static @Nullable String obstacle(List<String> saved, List<String> current) {
        Map<String, StoredField> before =
                saved.stream().map(StoredField::of).collect(Collectors.toMap(StoredField::name, field -> field));
        for (StoredField field : current.stream().map(StoredField::of).toList()) {
            StoredField old = before.get(field.name());
            if (old != null && !old.type().equals(field.type()) && !field.isExactSumOf(old)) {
                return field.name() + " was saved as " + old.type() + ", and is now " + field.type();
            }
            if (!field.nullable() && (old == null || old.nullable())) {
                return field.name() + " is not null, but saved rows may have no value for it";
            }
        }
        return null;
    }

    @Override
    public T deserialize(DataInputView in) throws IOException {
        Layouts known = layouts != null ? layouts : new Layouts(saved, current.layout());
        layouts = known;
        Map<String, byte[]> values = known.read(in);
        return current.deserialize(new DataInputDeserializer(known.write(keepsValues ? values : Map.of())));
    }

    @Override
    public void serialize(T row, DataOutputView out) throws IOException {
        current.serialize(row, out);
    }

    @Override
    public TypeSerializerSnapshot<T> snapshotConfiguration() {
        return current.snapshotConfiguration();
    }

    @Override
    protected List<Object> parts() {
        return List.of(saved, current, keepsValues);
    }

    /** A row is a bit for each field that can be NULL, and then the values that are not. */
    private static final class Layouts {
        private static final int EMPTY_ARRAY = 0;

        private final List<StoredField> before;
        private final List<StoredField.Copier> copiers;
        private final List<StoredField> now;
        private final List<StoredField> newSums;

        Layouts(List<String> before, List<String> now) {
            this.before = before.stream().map(StoredField::of).toList();
            this.copiers = this.before.stream().map(StoredField::copier).toList();
            this.now = now.stream().map(StoredField::of).toList();
            this.newSums = this.now.stream()
                    .filter(field -> this.before.stream()
                            .anyMatch(old -> old.name().equals(field.name()) && field.isExactSumOf(old)))
                    .toList();
        }

        Map<String, byte[]> read(DataInputView in) throws IOException {
            byte[] nulls = new byte[maskBytes(before)];
            in.readFully(nulls);
            BitSet isNull = BitSet.valueOf(nulls);
            Map<String, byte[]> values = new HashMap<>();
            DataOutputSerializer value = new DataOutputSerializer(64);
            for (int i = 0, bit = 0; i < before.size(); i++) {
                if (!before.get(i).nullable() || !isNull.get(bit++)) {
                    value.clear();
                    copiers.get(i).copy(in, value);
                    values.put(before.get(i).name(), value.getCopyOfBuffer());
                }
            }
            return values;
        }

        byte[] write(Map<String, byte[]> values) throws IOException {
            BitSet isNull = new BitSet();
            int bit = 0;
            for (StoredField field : now) {
                if (field.nullable()) {
                    isNull.set(bit++, !values.containsKey(field.name()));
                }
            }
            ByteArrayOutputStream row = new ByteArrayOutputStream();
            row.write(Arrays.copyOf(isNull.toByteArray(), maskBytes(now)));
            for (StoredField field : now) {
                byte[] value = values.get(field.name());
                row.write(value != null ? value : field.nullable() ? new byte[0] : field.blank());
                if (newSums.contains(field)) {
                    row.write(EMPTY_ARRAY);
                }
            }
            return row.toByteArray();
        }

        private static int maskBytes(List<StoredField> fields) {
            return (int) (fields.stream().filter(StoredField::nullable).count() + 7) / Byte.SIZE;
        }
    }
}
