package dev.joingen.support.time;

/** The part of an input row that a join keeps. */
public interface Timed {
    /** The row's event time, in milliseconds since the epoch. */
    long time();
}
