package dev.joingen.support.format;

/** One type's values, to and from plain values. Neither direction sees a NULL. */
public interface ValueType<T> {
    T read(Object plain, Conventions conventions);

    Object plain(T value, Conventions conventions);

    /** A value to stand where a record needs one and it is of no account. */
    T blank();

    /** Whether values can have a decimal mark. */
    default boolean fractional() {
        return false;
    }
}
