package dev.joingen.support.time;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/** What a bound means for one row: when it is late, and in which windows it is. */
public interface Timing extends Serializable {
    /** For interval joins. */
    static Timing instants() {
        return new Instants();
    }

    static Timing sessions(Duration gap) {
        return new Sessions(gap.toMillis());
    }

    static Timing versions() {
        return new Versions();
    }

    /** For rows that go to several operators: a row that is late for one is late for all. */
    static Timing strictest(Timing... timings) {
        return new Strictest(List.of(timings));
    }

    /** Whether the step goes on in the windows of the step before it. */
    default boolean sharesWindows() {
        return false;
    }

    /** The timing of the left input, if it differs. */
    default Timing left() {
        return this;
    }

    /** The time of the first result that a row at this time could change. */
    default long firstDue(long time) {
        return time;
    }

    /** Visits each window that a row is in by itself. */
    default void alone(long time, Visit visit) {
        visit.window(0, 0, time);
    }

    /** The start of the window with this end, given the start of Flink's window for it. */
    default long start(long end, long flinksStart) {
        return flinksStart;
    }

    /** One window, and the time of its results. */
    interface Visit {
        void window(long start, long end, long stamp);
    }

    /** A row with a NULL key is a session by itself. */
    record Sessions(long gap) implements Timing {
        @Override
        public void alone(long time, Visit visit) {
            visit.window(time, time + gap, time + gap);
        }
    }

    /** No windows. */
    record Instants() implements Timing {}

    /** No windows, and a late right row is still kept. */
    record Versions() implements Timing {}

    /** A row is due when the first of these says so. */
    record Strictest(List<Timing> timings) implements Timing {
        @Override
        public long firstDue(long time) {
            long due = Long.MAX_VALUE;
            for (Timing timing : timings) {
                due = Math.min(due, timing.firstDue(time));
            }
            return due;
        }
    }
}
