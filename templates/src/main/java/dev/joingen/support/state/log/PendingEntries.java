package dev.joingen.support.state.log;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;

/** The entries that a time has yet to reach. They wait as whole stretches, and one by one only once it has reached a stretch's first. */
final class PendingEntries {
    private final Entries<?> entries;
    private final Queue<Stretch> untouched =
            new PriorityQueue<>(Comparator.comparingLong(stretch -> stretch.leastTime));
    private final DueEntries due = new DueEntries();

    interface Visitor {
        void accept(long at) throws Exception;
    }

    PendingEntries(Entries<?> entries) {
        this.entries = entries;
    }

    void add(Stretch stretch) {
        untouched.add(stretch);
    }

    /** Removes all up to and including the time, in no particular order, which saves sorting them. */
    void removeThrough(long time, Visitor each) throws Exception {
        while (!untouched.isEmpty() && untouched.element().leastTime <= time) {
            Stretch stretch = untouched.remove();
            for (long at = stretch.start; at < stretch.end; at = entries.after(at)) {
                if (entries.time(at) <= time) {
                    each.accept(at);
                } else {
                    due.add(entries.time(at), at);
                }
            }
        }
        while (due.hasAnyThrough(time)) {
            each.accept(due.removeEarliest());
        }
    }

    /** Removes the earliest, if it is no later than the time. Of equal ones, that is the first in the log. */
    long removeEarliestThrough(long time) {
        while (!untouched.isEmpty() && untouched.element().leastTime <= Math.min(time, due.earliestTime())) {
            Stretch stretch = untouched.remove();
            for (long at = stretch.start; at < stretch.end; at = entries.after(at)) {
                due.add(entries.time(at), at);
            }
        }
        return due.hasAnyThrough(time) ? due.removeEarliest() : Entries.NONE;
    }

    void removeBelow(long address) {
        untouched.removeIf(stretch -> stretch.start < address);
        due.removeBelow(address);
    }
}
