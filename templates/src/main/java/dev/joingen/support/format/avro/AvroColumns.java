package dev.joingen.support.format.avro;

import dev.joingen.support.format.RowBuilder;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Hands the fields of one schema's records to the columns of a row, straight from their bytes. A record that is at fault is declined, and
 * left to {@link AvroReader} to say why. For one thread.
 */
final class AvroColumns {
    private static final int UNUSED = -1;

    private final RowBuilder<?> row;
    private final AvroReader reader;
    private final ReaderSchema own;
    private final Field[] fields;
    private final Map<Integer, @Nullable Object> defaults = new LinkedHashMap<>();
    private boolean usable;
    private @Nullable BinaryDecoder decoder;

    /** A field as it was written, with its union's branches, or its one type. */
    private static final class Field {
        final boolean isUnion;
        final Schema[] types;
        final boolean[] logical;
        final @Nullable AvroTime[] times;
        int column = UNUSED;

        /** Its type in the input's own schema. */
        @Nullable
        Schema expected;

        Field(Schema schema) {
            isUnion = schema.isUnion();
            types = (isUnion ? schema.getTypes() : List.of(schema)).toArray(Schema[]::new);
            logical = new boolean[types.length];
            times = new AvroTime[types.length];
            for (int i = 0; i < types.length; i++) {
                logical[i] = types[i].getLogicalType() != null;
                times[i] = AvroTime.of(types[i]);
            }
        }
    }

    AvroColumns(Schema written, ReaderSchema own, RowBuilder<?> row) {
        this.row = row;
        this.own = own;
        this.reader = new AvroReader(written);
        this.usable = written.getType() == Schema.Type.RECORD && !row.hasPaths();
        this.fields = (usable ? written.getFields() : List.<Schema.Field>of())
                .stream().map(field -> new Field(field.schema())).toArray(Field[]::new);
        Map<String, Field> byName = new HashMap<>();
        for (int i = 0; i < fields.length; i++) {
            byName.put(AvroSchemas.column(written.getFields().get(i)), fields[i]);
        }
        for (int column : row.sourceColumns()) {
            String source = row.column(column).source();
            Schema.Field expected = own.field(source);
            Field field = byName.get(expected == null ? source : ReaderSchema.writtenName(expected, byName.keySet()));
            if (field != null) {
                usable &= field.column == UNUSED;
                field.column = column;
                field.expected = expected == null ? null : expected.schema();
            } else if (expected != null && expected.hasDefaultValue()) {
                defaults.put(column, own.defaultOf(expected));
            }
        }
    }

    /** Reads the record that begins at the offset into the row. Returns where it ends, or -1 if it is declined. */
    int read(byte[] bytes, int offset, int limit) {
        if (!usable) {
            return -1;
        }
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(bytes, offset, limit - offset, decoder);
        decoder = in;
        try {
            reader.begin(in);
            for (Field field : fields) {
                read(field, field.isUnion ? in.readIndex() : 0, in);
            }
            defaults.forEach(row::plain);
            return limit - in.inputStream().available();
        } catch (IOException | RuntimeException e) {
            return -1;
        }
    }

    private void read(Field field, int branch, BinaryDecoder in) throws IOException {
        Schema type = field.types[branch];
        Schema.Type kind = type.getType();
        AvroTime time = field.times[branch];
        if (field.column == UNUSED) {
            reader.skip(type, in);
        } else if (kind == Schema.Type.LONG && time != null) {
            row.plain(field.column, time.read(in.readLong()));
        } else if (kind == Schema.Type.LONG && !field.logical[branch]) {
            row.whole(field.column, in.readLong());
        } else if (kind == Schema.Type.INT && !field.logical[branch]) {
            row.whole(field.column, in.readInt());
        } else if (kind == Schema.Type.DOUBLE) {
            row.fraction(field.column, in.readDouble());
        } else {
            Object value = reader.field(type, in);
            row.plain(field.column, field.expected == null ? value : own.resolve(value, field.expected));
        }
    }
}
