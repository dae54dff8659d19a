package dev.joingen.support.row;

/** A value that knows about how much heap it takes. */
public interface Sized {
    long footprint();
}
