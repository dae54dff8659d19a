package dev.joingen.support.operator;

/** Which rows a join emits. */
public enum JoinType {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI;

    public boolean emitsPairs() {
        return this != SEMI && this != ANTI;
    }

    public boolean emitsUnmatchedLeft() {
        return this == LEFT || this == FULL || this == ANTI;
    }

    public boolean emitsUnmatchedRight() {
        return this == RIGHT || this == FULL;
    }

    /** Left rows without a partner are counted even where they are not emitted, unless the right input leads. */
    public boolean countsUnmatchedLeft() {
        return this != RIGHT;
    }
}
