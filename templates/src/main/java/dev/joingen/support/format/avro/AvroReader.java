package dev.joingen.support.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.Bytes;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.CountedTime;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Reads a datum as plain values. Avro's own reader would allocate whatever length a broken message claims, and so end
 * the job where one row should be rejected.
 */
final class AvroReader implements DatumReader<Object> {
    private static final int DEEPEST = 200;

    /** NULLs and empty records take no bytes, so the bytes that are left do not bound their number. */
    private static final int MOST_EMPTY_ELEMENTS = 1 << 16;

    private Schema root;
    private long elementsLeft;

    AvroReader(Schema schema) {
        root = schema;
    }

    @Override
    public void setSchema(Schema schema) {
        root = schema;
    }

    /** The datum that fills the message from the offset on. */
    @Nullable
    Object whole(byte[] message, int offset) {
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(message, offset, message.length - offset, null);
        try {
            Object datum = read(null, in);
            if (!in.isEnd()) {
                throw new BadValue("not Avro of this schema: bytes are left over");
            }
            return datum;
        } catch (IOException
                | AvroRuntimeException
                | IndexOutOfBoundsException
                | ArithmeticException
                | UnsupportedOperationException e) {
            throw new BadValue("not Avro of this schema: it is cut short, or has other fields");
        }
    }

    @Override
    public @Nullable Object read(@Nullable Object reuse, org.apache.avro.io.Decoder decoder) throws IOException {
        BinaryDecoder in = (BinaryDecoder) decoder;
        begin(in);
        return value(root, in, 0);
    }

    /** Begins a record whose fields are read one by one. */
    void begin(BinaryDecoder in) throws IOException {
        elementsLeft = (long) in.inputStream().available() + MOST_EMPTY_ELEMENTS;
    }

    @Nullable
    Object field(Schema schema, BinaryDecoder in) throws IOException {
        return value(schema, in, 1);
    }

    void skip(Schema schema, BinaryDecoder in) throws IOException {
        if (schema.getType() == Schema.Type.STRING) {
            in.skipFixed(available(in.readLong(), in));
        } else {
            field(schema, in);
        }
    }

    private @Nullable Object value(Schema schema, BinaryDecoder in, int depth) throws IOException {
        if (depth > DEEPEST) {
            throw new IOException("a record is nested more than " + DEEPEST + " deep");
        }
        return switch (schema.getType()) {
            case RECORD -> record(schema, in, depth + 1);
            case ARRAY -> array(schema, in, depth + 1);
            case MAP -> map(schema, in, depth + 1);
            case UNION -> value(schema.getTypes().get(in.readIndex()), in, depth);
            case ENUM -> schema.getEnumSymbols().get(in.readEnum());
            case STRING -> new String(bytes(in.readLong(), in), UTF_8);
            case BYTES -> binary(schema, bytes(in.readLong(), in));
            case FIXED -> binary(schema, bytes(schema.getFixedSize(), in));
            case INT ->
                schema.getLogicalType() instanceof LogicalTypes.Date
                        ? LocalDate.ofEpochDay(in.readInt())
                        : schema.getLogicalType() instanceof LogicalTypes.TimeMillis
                                ? new CountedTime(in.readInt(), ChronoUnit.MILLIS)
                                : (Object) in.readInt();
            case LONG -> counted(schema, in.readLong());
            case FLOAT -> in.readFloat();
            case DOUBLE -> in.readDouble();
            case BOOLEAN -> in.readBoolean();
            case NULL -> null;
        };
    }

    private Object record(Schema schema, BinaryDecoder in, int depth) throws IOException {
        Map<String, @Nullable Object> record = new LinkedHashMap<>();
        for (Schema.Field field : schema.getFields()) {
            record.put(AvroSchemas.column(field), value(field.schema(), in, depth));
        }
        return record;
    }

    private Object array(Schema schema, BinaryDecoder in, int depth) throws IOException {
        List<@Nullable Object> array = new ArrayList<>();
        for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
            for (long i = allowed(block); i > 0; i--) {
                array.add(value(schema.getElementType(), in, depth));
            }
        }
        return array;
    }

    private Object map(Schema schema, BinaryDecoder in, int depth) throws IOException {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (long block = in.readMapStart(); block > 0; block = in.mapNext()) {
            for (long i = allowed(block); i > 0; i--) {
                map.put(new String(bytes(in.readLong(), in), UTF_8), value(schema.getValueType(), in, depth));
            }
        }
        return map;
    }

    private long allowed(long elements) throws EOFException {
        elementsLeft -= elements;
        if (elementsLeft < 0) {
            throw new EOFException();
        }
        return elements;
    }

    private static byte[] bytes(long length, BinaryDecoder in) throws IOException {
        byte[] bytes = new byte[available(length, in)];
        in.readFixed(bytes);
        return bytes;
    }

    private static int available(long length, BinaryDecoder in) throws IOException {
        if (length < 0 || length > in.inputStream().available()) {
            throw new EOFException();
        }
        return (int) length;
    }

    private static Object binary(Schema schema, byte[] bytes) {
        if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
            return new BigDecimal(bytes.length == 0 ? BigInteger.ZERO : new BigInteger(bytes), decimal.getScale());
        }
        if (AvroSchemas.isFixedUuid(schema)) {
            ByteBuffer halves = ByteBuffer.wrap(bytes);
            return new UUID(halves.getLong(), halves.getLong());
        }
        return Bytes.of(bytes);
    }

    private static Object counted(Schema schema, long count) {
        if (schema.getLogicalType() instanceof LogicalTypes.TimeMicros) {
            return new CountedTime(count, ChronoUnit.MICROS);
        }
        AvroTime time = AvroTime.of(schema);
        return time == null ? (Object) count : time.read(count);
    }
}
