package dev.joingen.support;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Several values as one key of Flink's state. */
public final class Identity {
    private Identity() {}

    /** Each value has its length before it, so that no two lists give one text. NULL equals NULL here. */
    public static String of(List<@Nullable Object> values) {
        StringBuilder id = new StringBuilder();
        for (Object value : values) {
            if (value == null) {
                id.append('-');
            } else {
                String text = value.toString();
                id.append(text.length()).append(':').append(text);
            }
        }
        return id.toString();
    }
}
