package dev.joingen.support.serial;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.StringValue;

/**
 * A field as a savepoint lists it: its name, its type, and perhaps {@code not null}. In a name, the characters that types are
 * written with are escaped.
 */
record StoredField(String name, String type, boolean nullable) {
    private static final String NOT_NULL = " not null";
    private static final int LONGEST_BLANK = 16;
    private static final int ALL_NULL = 0xFF;

    static StoredField of(String text) {
        boolean nullable = !text.endsWith(NOT_NULL);
        int space = text.indexOf(' ');
        return new StoredField(
                text.substring(0, space),
                text.substring(space + 1, text.length() - (nullable ? 0 : NOT_NULL.length())),
                nullable);
    }

    /** An exact sum is stored as a plain number and an array, so a saved number becomes one by an empty array. */
    boolean isExactSumOf(StoredField saved) {
        return type.equals(saved.type + "-sum");
    }

    /** The bytes of a value of this type: zero, or an empty one. */
    byte[] blank() throws IOException {
        DataOutputSerializer value = new DataOutputSerializer(LONGEST_BLANK);
        if (type.startsWith("decimal")) {
            Wire.writeDecimal(BigDecimal.ZERO, value);
        } else if (type.equals("string")) {
            Wire.writeString("", value);
        } else if (type.startsWith("row")) {
            for (int members = parts(type).size(); members > 0; members -= Byte.SIZE) {
                value.writeByte(ALL_NULL);
            }
        } else {
            copier().copy(new DataInputDeserializer(new byte[LONGEST_BLANK]), value);
        }
        return value.getCopyOfBuffer();
    }

    /** Copies one value that is not NULL. */
    interface Copier {
        void copy(DataInputView in, DataOutputView out) throws IOException;
    }

    Copier copier() {
        return copier(type);
    }

    /** Flink's own copy from a view does not let its buffer grow. */
    private static Copier copier(String type) {
        return switch (type.split("[<(]", 2)[0]) {
            case "boolean" -> (in, out) -> out.writeByte(in.readByte());
            case "short" -> (in, out) -> out.writeShort(in.readShort());
            case "int", "float", "date" -> (in, out) -> out.writeInt(in.readInt());
            case "long", "double", "time" -> (in, out) -> out.writeLong(in.readLong());
            case "long-sum", "double-sum" ->
                (in, out) -> {
                    out.writeLong(in.readLong());
                    Wire.writeArray(Wire.readArray(in), out);
                };
            case "timestamp" ->
                type.contains("(")
                        ? (in, out) -> Wire.writeFineTimestamp(Wire.readFineTimestamp(in), out)
                        : (in, out) -> out.writeLong(in.readLong());
            case "datetime" -> (in, out) -> Wire.writeDateTime(Wire.readDateTime(in), out);
            case "string" -> StringValue::copyString;
            case "bytes" -> (in, out) -> Wire.writeArray(Wire.readArray(in), out);
            case "decimal" -> (in, out) -> Wire.writeDecimal(Wire.readDecimal(in), out);
            case "array", "map" ->
                collection(parts(type).stream().map(StoredField::copier).toList());
            case "row" ->
                row(parts(type).stream().map(member -> of(member).copier()).toList());
            default -> throw new UnreadableStateException("the state has a field of the unknown type " + type);
        };
    }

    /** An array's entry has one part, and a map's has two. */
    private static Copier collection(List<Copier> parts) {
        return (in, out) -> {
            int size = Wire.readCount(in);
            Wire.writeCount(size, out);
            for (int i = 0; i < size * parts.size(); i++) {
                boolean present = in.readBoolean();
                out.writeBoolean(present);
                if (present) {
                    parts.get(i % parts.size()).copy(in, out);
                }
            }
        };
    }

    private static Copier row(List<Copier> members) {
        return (in, out) -> {
            byte[] nulls = new byte[(members.size() + 7) / Byte.SIZE];
            in.readFully(nulls);
            out.write(nulls);
            BitSet isNull = BitSet.valueOf(nulls);
            for (int i = isNull.nextClearBit(0); i < members.size(); i = isNull.nextClearBit(i + 1)) {
                members.get(i).copy(in, out);
            }
        };
    }

    /** What stands between a nested type's angle brackets, cut at its own commas. */
    private static List<String> parts(String type) {
        List<String> parts = new ArrayList<>();
        int start = type.indexOf('<') + 1;
        int depth = 0;
        for (int i = start; i < type.length(); i++) {
            char c = type.charAt(i);
            if (depth == 0 && (c == ',' || c == '>')) {
                parts.add(type.substring(start, i).strip());
                start = i + 1;
            }
            depth += c == '<' || c == '(' ? 1 : c == '>' || c == ')' ? -1 : 0;
        }
        return parts;
    }
}
