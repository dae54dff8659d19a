package dev.joingen.support.state.log;

/** Entries that follow each other in a log, and are dropped together. */
final class Stretch {
    final long start;
    long end;
    int rows;
    long leastTime = Long.MAX_VALUE;
    long greatestTime = Long.MIN_VALUE;

    Stretch(long start) {
        this.start = start;
    }

    void count(long time) {
        rows++;
        leastTime = Math.min(leastTime, time);
        greatestTime = Math.max(greatestTime, time);
    }
}
