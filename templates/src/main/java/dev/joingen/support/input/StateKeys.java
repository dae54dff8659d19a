package dev.joingen.support.input;

import dev.joingen.support.Bytes;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Values as one key of Flink's state. Savepoints hold these texts, so they never change. */
public final class StateKeys {
    private StateKeys() {}

    /** A join key that is a generated record. */
    public interface Composite {
        /** Gives the name and the value of each part, in order. */
        void forEachPart(BiConsumer<String, Object> action);
    }

    /** A key of several parts is {@code Key[a=1, b=x]}. Java does not promise that a record's own text stays so. */
    public static String ofJoinKey(@Nullable Object key) {
        if (key instanceof Composite record) {
            StringJoiner parts = new StringJoiner(", ", "Key[", "]");
            record.forEachPart((name, value) -> parts.add(name + "=" + text(value)));
            return parts.toString();
        }
        return key == null ? "null" : text(key);
    }

    /** Each value has its length before it, so that no two lists give one text. NULL equals NULL here. */
    public static String of(List<@Nullable Object> values) {
        StringBuilder id = new StringBuilder();
        for (Object value : values) {
            if (value == null) {
                id.append('-');
            } else {
                String text = text(value);
                id.append(text.length()).append(':').append(text);
            }
        }
        return id.toString();
    }

    /** Any other value is a string, a number, a boolean or a time, whose text Java specifies. */
    private static String text(Object value) {
        return value instanceof Bytes bytes ? bytes.toBase64() : value.toString();
    }
}
