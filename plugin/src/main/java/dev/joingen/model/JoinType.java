package dev.joingen.model;

import java.util.Locale;

/** Which rows a step emits. */
public enum JoinType {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI;

    /** Whether the right input's fields are in the result. */
    public boolean showsRight() {
        return this != SEMI && this != ANTI;
    }

    /** Whether a result can lack its left row. */
    public boolean padsLeft() {
        return this == RIGHT || this == FULL;
    }

    public boolean padsRight() {
        return this == LEFT || this == FULL;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
