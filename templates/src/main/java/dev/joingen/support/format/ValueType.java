package dev.joingen.support.format;

import org.jspecify.annotations.Nullable;

/** One type's values, to and from plain values. Neither direction sees a NULL. */
public interface ValueType<T> {
    T read(Object plain, Conventions conventions);

    /** What {@link #read} gives for the token's text, if that has the type's usual form. Null leaves it to that method. */
    default @Nullable T readUsual(Token text, Conventions conventions) {
        return null;
    }

    Object plain(T value, Conventions conventions);

    /** The type as a source has it: for a time with a format, a number or a string. */
    Structure structure();

    /** A placeholder, for a field that cannot be NULL and whose value is never read. */
    T blank();

    /** The same type, for a field that its {@link Notices} can name. */
    default ValueType<T> of(String field) {
        return this;
    }

    /** The same type, for a field whose times without an offset are in this zone, whatever its source's is. */
    default ValueType<T> inZone(String zone) {
        return this;
    }

    /** Whether values can have a decimal mark. */
    default boolean fractional() {
        return false;
    }
}
