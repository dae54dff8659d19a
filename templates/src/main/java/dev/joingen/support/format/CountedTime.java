package dev.joingen.support.format;

import java.time.temporal.ChronoUnit;

/** A plain value that counts from midnight. A {@code time} field reads it as a time, and any other as the number. */
public final class CountedTime extends Number {
    private static final long serialVersionUID = 1L;

    private final long count;
    private final ChronoUnit unit;

    public CountedTime(long count, ChronoUnit unit) {
        this.count = count;
        this.unit = unit;
    }

    ChronoUnit unit() {
        return unit;
    }

    @Override
    public int intValue() {
        return (int) count;
    }

    @Override
    public long longValue() {
        return count;
    }

    @Override
    public float floatValue() {
        return (float) count;
    }

    @Override
    public double doubleValue() {
        return (double) count;
    }

    @Override
    public String toString() {
        return Long.toString(count);
    }
}
