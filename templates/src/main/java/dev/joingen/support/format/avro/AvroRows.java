package dev.joingen.support.format.avro;

import dev.joingen.support.format.Column;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.RowShape;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/** Writes records as Avro, field by field. A value of the very type of its field is written as it is. For one thread. */
final class AvroRows<R> {
    private static final byte[] NO_HEADER = {};
    private static final AvroTime MILLIS = new AvroTime(ChronoUnit.MILLIS, false);

    private final AvroValues converter;
    private final Conventions conventions;

    private final List<Field<R>> fields = new ArrayList<>();
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final BinaryEncoder out = EncoderFactory.get().binaryEncoder(bytes, null);

    /**
     * A field of the schema, with its column if it has one.
     *
     * @param branch the place in its union of the only type beside null, or -1 if the field is no union
     * @param type that type, or UNION if there are several or it has a logical type that is no time
     */
    private record Field<R>(
            Schema.Field field,
            @Nullable Column<R, ?> column,
            int branch,
            Schema.Type type,
            @Nullable AvroTime time,
            GenericDatumWriter<Object> writer) {}

    /**  The zone of the conventions is that of the values, and the other that of local times. */
    AvroRows(Schema schema, RowShape<R> shape, Conventions conventions, ZoneId zone) {
        this.converter = AvroValues.of(schema, shape.structure(), zone);
        this.conventions = conventions;

        for (Schema.Field field : schema.getFields()) {
            int column = shape.names().indexOf(AvroSchemas.column(field));
            fields.add(fieldOf(field, column < 0 ? null : shape.columns().get(column)));
        }
    }

    private static <R> Field<R> fieldOf(Schema.Field field, @Nullable Column<R, ?> column) {
        Schema schema = field.schema();
        List<Schema> branches = schema.isUnion() ? schema.getTypes() : List.of(schema);
        List<Schema> others = branches.stream()
                .filter(branch -> branch.getType() != Schema.Type.NULL)
                .toList();
        Schema only = others.size() == 1 ? others.get(0) : schema;
        AvroTime time = only.isUnion() ? null : AvroTime.of(only);
        return new Field<>(
                field,
                column,
                schema.isUnion() ? branches.indexOf(only) : -1,
                only.getLogicalType() == null || time != null ? only.getType() : Schema.Type.UNION,
                time,
                new GenericDatumWriter<>(schema));
    }

    byte[] write(R row) throws IOException {
        return write(NO_HEADER, row);
    }

    /** The header and then the datum. A value that its field cannot hold gives a BadValue, after which the writer is of no more use. */
    byte[] write(byte[] header, R row) throws IOException {
        bytes.reset();
        bytes.writeBytes(header);
        for (Field<R> field : fields) {
            Column<R, ?> column = field.column();
            if (column == null && field.field().hasDefaultValue()) {
                field.writer().write(GenericData.get().getDefaultValue(field.field()), out);
            } else if (column != null && column.isUnboxed() && field.type() == Schema.Type.LONG) {
                choose(field).writeLong(column.whole(row));
            } else {
                writeValue(field, column == null ? null : column.plain(row, conventions));
            }
        }
        out.flush();
        return bytes.toByteArray();
    }

    private void writeValue(Field<R> field, @Nullable Object value) throws IOException {
        Schema.Type type = field.type();
        if (type == Schema.Type.STRING && value instanceof String text) {
            choose(field).writeString(text);
        } else if (type == Schema.Type.LONG && value instanceof Long number) {
            choose(field).writeLong(number);
        } else if (type == Schema.Type.INT && value instanceof Integer number) {
            choose(field).writeInt(number);
        } else if (type == Schema.Type.DOUBLE && value instanceof Double number) {
            choose(field).writeDouble(number);
        } else if (type == Schema.Type.LONG && value instanceof Instant time && MILLIS.equals(field.time())) {
            choose(field).writeLong(time.toEpochMilli());
        } else {
            field.writer().write(converter.field(value, field.field()), out);
        }
    }

    private BinaryEncoder choose(Field<R> field) throws IOException {
        if (field.branch() >= 0) {
            out.writeIndex(field.branch());
        }
        return out;
    }
}
