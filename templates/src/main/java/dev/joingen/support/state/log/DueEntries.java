package dev.joingen.support.state.log;

import java.util.Arrays;

/** Addresses of entries, by their times and then by themselves: a binary heap without an object for each. */
final class DueEntries {
    private static final int SMALLEST = 64;

    private long[] times = new long[SMALLEST];
    private long[] addresses = new long[SMALLEST];
    private int size;

    boolean hasAnyThrough(long time) {
        return size > 0 && times[0] <= time;
    }

    long earliestTime() {
        return size == 0 ? Long.MAX_VALUE : times[0];
    }

    void add(long time, long address) {
        if (size == times.length) {
            resize(2 * size);
        }
        int at = size++;
        for (; at > 0 && !isBefore((at - 1) / 2, time, address); at = (at - 1) / 2) {
            set(at, times[(at - 1) / 2], addresses[(at - 1) / 2]);
        }
        set(at, time, address);
    }

    long removeEarliest() {
        long earliest = addresses[0];
        long time = times[--size];
        long address = addresses[size];
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && isBefore(child + 1, times[child], addresses[child])) {
                child++;
            }
            if (!isBefore(child, time, address)) {
                break;
            }
            set(at, times[child], addresses[child]);
            at = child;
        }
        set(at, time, address);
        if (times.length > SMALLEST * SMALLEST && size < times.length / 8) {
            resize(times.length / 2);
        }
        return earliest;
    }

    void removeBelow(long address) {
        int all = size;
        size = 0;
        // The heap grows over the places that have been read.
        for (int i = 0; i < all; i++) {
            if (addresses[i] >= address) {
                add(times[i], addresses[i]);
            }
        }
    }

    private boolean isBefore(int at, long time, long address) {
        return times[at] < time || (times[at] == time && addresses[at] < address);
    }

    private void set(int at, long time, long address) {
        times[at] = time;
        addresses[at] = address;
    }

    private void resize(int length) {
        times = Arrays.copyOf(times, length);
        addresses = Arrays.copyOf(addresses, length);
    }
}
