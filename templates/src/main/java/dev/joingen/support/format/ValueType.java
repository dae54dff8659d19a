package dev.joingen.support.format;

/** One type's values, to and from plain values. Neither direction sees a NULL. */
public interface ValueType<T> {
    T read(Object plain, Conventions conventions);

    Object plain(T value, Conventions conventions);

    /** The type as a source has it: for a time with a format, a number or a string. */
    Structure structure();

    /** A placeholder, for a field that cannot be NULL and whose value is never read. */
    T blank();

    /** The same type, for a field that its {@link Notices} can name. */
    default ValueType<T> of(String field) {
        return this;
    }

    /** Whether values can have a decimal mark. */
    default boolean fractional() {
        return false;
    }
}
