package dev.joingen.support.join;

import java.io.Serializable;
import java.time.Duration;

/** What a bound means for one row: when it is late, and in which windows it stands if it has no partner. */
public sealed interface Timing extends Serializable permits Windows, Timing.Sessions, Timing.Instants {
    /** For interval and temporal joins. */
    Timing INSTANTS = new Instants();

    static Timing sessions(Duration gap) {
        return new Sessions(gap.toMillis());
    }

    /** The time of the first result that a row at this time could change. */
    default long firstDue(long time) {
        return time;
    }

    /** Visits each window of a row that has a NULL key. */
    void alone(long time, Visit visit);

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
    record Instants() implements Timing {
        @Override
        public void alone(long time, Visit visit) {
            visit.window(0, 0, time);
        }
    }
}
