package dev.joingen.model;

import java.util.List;

/**
 * How a value of the user's own Java becomes a value of a spec's type.
 *
 * @param accessor what reads it from its holder, such as {@code getId()}; empty for an element, a key or a map's value
 * @param parts those of an array, a map or a row, in order
 */
public record Copy(String accessor, Type type, boolean primitive, How how, List<Copy> parts) {
    /** All but the first are methods of a support class. */
    public enum How {
        AS_IT_IS,
        TEXT,
        WIDENED,
        INSTANT,
        BYTES,
        LIST,
        MAP,
        OF
    }

    public Copy through(String read) {
        return new Copy(read, type, primitive, how, parts);
    }
}
