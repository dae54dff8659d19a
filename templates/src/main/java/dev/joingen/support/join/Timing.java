package dev.joingen.support.join;

import java.io.Serializable;
import java.time.Duration;

/** What a bound means for one row: when it is late, and in which windows it is. */
public sealed interface Timing extends Serializable
        permits Windows, Timing.Sessions, Timing.Instants, Timing.Versions, Timing.Shared, Timing.Pinned {
    /** For interval joins. */
    static Timing instants() {
        return new Instants();
    }

    static Timing sessions(Duration gap) {
        return new Sessions(gap.toMillis());
    }

    /** For a step that goes on in the windows of the step before it. */
    static Shared shared(Windows windows) {
        return new Shared(windows);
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

    /** A right row is in all its windows, but a left row is in just the one in which the step before emitted it. */
    record Shared(Windows windows) implements Timing {
        @Override
        public Timing left() {
            return new Pinned(windows);
        }

        @Override
        public long firstDue(long time) {
            return windows.firstDue(time);
        }

        @Override
        public void alone(long time, Visit visit) {
            windows.alone(time, visit);
        }

        @Override
        public long start(long end, long flinksStart) {
            return windows.start(end);
        }
    }

    /** A row's time is the last millisecond of its one window. */
    record Pinned(Windows windows) implements Timing {
        @Override
        public void alone(long time, Visit visit) {
            visit.window(windows.start(time + 1), time + 1, time);
        }
    }
}
