package dev.joingen.support.operator;

/** How many of its matches a left row pairs with. Of rows with one time, the one that arrived first is the earlier. */
public enum Match {
    ALL,
    FIRST,
    LAST,
    /** The closest in time, and of two as close the earlier. */
    NEAREST,
    /** The left rows, in time order, each take their earliest match that none has taken yet. */
    ONCE
}
