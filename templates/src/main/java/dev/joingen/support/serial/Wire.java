package dev.joingen.support.serial;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.StringValue;
import org.jspecify.annotations.Nullable;

/** The binary form of each field type. Savepoints hold these bytes, so they never change. */
public final class Wire {
    private static final int LONGEST_SHORT_TEXT = 8;
    private static final int NANOS_IN_A_MILLISECOND = 1_000_000;

    private Wire() {}

    /** Writes one value that is not NULL. */
    @FunctionalInterface
    public interface Writer<T> {
        void write(T value, DataOutputView out) throws IOException;
    }

    /** Reads one value that is not NULL. */
    @FunctionalInterface
    public interface Reader<T> {
        T read(DataInputView in) throws IOException;
    }

    public static void writeCount(int count, DataOutputView out) throws IOException {
        writeUnsigned(Integer.toUnsignedLong(count), out);
    }

    public static int readCount(DataInputView in) throws IOException {
        return (int) readUnsigned(in);
    }

    /** As a count, with the sign in the lowest bit. */
    public static void writeSigned(long number, DataOutputView out) throws IOException {
        writeUnsigned((number << 1) ^ (number >> 63), out);
    }

    public static long readSigned(DataInputView in) throws IOException {
        long bits = readUnsigned(in);
        return (bits >>> 1) ^ -(bits & 1);
    }

    /** Seven bits a byte, so that the usual small number takes one. */
    private static void writeUnsigned(long bits, DataOutputView out) throws IOException {
        long rest = bits;
        while ((rest & ~0x7fL) != 0) {
            out.writeByte((int) rest | 0x80);
            rest >>>= 7;
        }
        out.writeByte((int) rest);
    }

    private static long readUnsigned(DataInputView in) throws IOException {
        long bits = 0;
        for (int shift = 0; ; shift += 7) {
            byte part = in.readByte();
            bits |= (part & 0x7fL) << shift;
            if (part >= 0) {
                return bits;
            }
        }
    }

    /**
     * In Flink's form, in which an ASCII character is one byte. Flink makes a call for each, which takes most of the time of a heap checkpoint
     * with long texts.
     */
    public static void writeString(String value, DataOutputView out) throws IOException {
        if (value.length() > LONGEST_SHORT_TEXT && isAscii(value)) {
            writeCount(value.length() + 1, out);
            out.write(value.getBytes(StandardCharsets.ISO_8859_1));
        } else {
            StringValue.writeString(value, out);
        }
    }

    private static boolean isAscii(String value) {
        int bits = 0;
        for (int i = 0; i < value.length(); i++) {
            bits |= value.charAt(i);
        }
        return bits < 0x80;
    }

    public static String readString(DataInputView in) throws IOException {
        return StringValue.readString(in);
    }

    public static void writeTimestamp(Instant value, DataOutputView out) throws IOException {
        out.writeLong(value.toEpochMilli());
    }

    public static Instant readTimestamp(DataInputView in) throws IOException {
        return Instant.ofEpochMilli(in.readLong());
    }

    /** One with other than 3 digits. */
    public static void writeFineTimestamp(Instant value, DataOutputView out) throws IOException {
        writeTimestamp(value, out);
        writeCount(value.get(ChronoField.NANO_OF_SECOND) % NANOS_IN_A_MILLISECOND, out);
    }

    public static Instant readFineTimestamp(DataInputView in) throws IOException {
        return readTimestamp(in).plusNanos(readCount(in));
    }

    public static void writeDateTime(LocalDateTime value, DataOutputView out) throws IOException {
        writeFineTimestamp(value.toInstant(ZoneOffset.UTC), out);
    }

    public static LocalDateTime readDateTime(DataInputView in) throws IOException {
        return LocalDateTime.ofInstant(readFineTimestamp(in), ZoneOffset.UTC);
    }

    public static void writeTime(LocalTime value, DataOutputView out) throws IOException {
        out.writeLong(value.toNanoOfDay());
    }

    public static LocalTime readTime(DataInputView in) throws IOException {
        return LocalTime.ofNanoOfDay(in.readLong());
    }

    public static void writeDate(LocalDate value, DataOutputView out) throws IOException {
        out.writeInt(Math.toIntExact(value.toEpochDay()));
    }

    public static LocalDate readDate(DataInputView in) throws IOException {
        return LocalDate.ofEpochDay(in.readInt());
    }

    public static void writeDecimal(BigDecimal value, DataOutputView out) throws IOException {
        writeCount(value.scale(), out);
        writeArray(value.unscaledValue().toByteArray(), out);
    }

    public static BigDecimal readDecimal(DataInputView in) throws IOException {
        int scale = readCount(in);
        BigInteger digits = new BigInteger(readArray(in));
        return digits.bitLength() < Long.SIZE
                ? BigDecimal.valueOf(digits.longValue(), scale)
                : new BigDecimal(digits, scale);
    }

    public static <T> void writeList(List<T> list, DataOutputView out, Writer<T> element) throws IOException {
        writeCount(list.size(), out);
        for (T value : list) {
            writeNullable(value, out, element);
        }
    }

    public static <T> List<T> readList(DataInputView in, Reader<T> element) throws IOException {
        int size = readCount(in);
        List<T> list = new ArrayList<>(size);
        for (int i = 0; i < size; i++) {
            list.add(readNullable(in, element));
        }
        return Collections.unmodifiableList(list);
    }

    public static <K, V> void writeMap(Map<K, V> map, DataOutputView out, Writer<K> key, Writer<V> value)
            throws IOException {
        writeCount(map.size(), out);
        for (Map.Entry<K, V> entry : map.entrySet()) {
            writeNullable(entry.getKey(), out, key);
            writeNullable(entry.getValue(), out, value);
        }
    }

    public static <K, V> Map<K, V> readMap(DataInputView in, Reader<K> key, Reader<V> value) throws IOException {
        int size = readCount(in);
        Map<K, V> map = new LinkedHashMap<>();
        for (int i = 0; i < size; i++) {
            map.put(readNullable(in, key), readNullable(in, value));
        }
        return Collections.unmodifiableMap(map);
    }

    public static <T> void writeNullable(@Nullable T value, DataOutputView out, Writer<T> writer) throws IOException {
        out.writeBoolean(value != null);
        if (value != null) {
            writer.write(value, out);
        }
    }

    public static <T> @Nullable T readNullable(DataInputView in, Reader<T> reader) throws IOException {
        return in.readBoolean() ? reader.read(in) : null;
    }

    /** A value's binary form. */
    public static <T> byte[] bytes(T value, TypeSerializer<T> serializer) {
        DataOutputSerializer out = new DataOutputSerializer(64);
        try {
            serializer.serialize(value, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.getCopyOfBuffer();
    }

    /** The value of such a form. */
    public static <T> T value(byte[] bytes, TypeSerializer<T> serializer) {
        try {
            return serializer.deserialize(new DataInputDeserializer(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void writeArray(byte[] bytes, DataOutputView out) throws IOException {
        writeCount(bytes.length, out);
        out.write(bytes);
    }

    public static byte[] readArray(DataInputView in) throws IOException {
        byte[] bytes = new byte[readCount(in)];
        in.readFully(bytes);
        return bytes;
    }
}
