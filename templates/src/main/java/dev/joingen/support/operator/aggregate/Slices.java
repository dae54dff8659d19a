package dev.joingen.support.operator.aggregate;

import dev.joingen.support.time.Windows;
import java.io.Serializable;

/** Cuts time into slices, so that all rows of one group and slice are in the same windows and can share an accumulator. */
interface Slices extends Serializable {
    /** For groups without windows. */
    Slices NONE = new Whole();

    /** The first millisecond of the slice that holds the time. */
    long start(long time);

    /** The first watermark at which a row of this time is needed for a result. */
    long due(long time);

    /** A slice reaches from one start or end of a window to the next. */
    record OfWindows(Windows windows) implements Slices {
        @Override
        public long start(long time) {
            return windows.lastBoundary(time);
        }

        @Override
        public long due(long time) {
            return windows.firstDue(time);
        }
    }

    /** A slice is so narrow that all its rows share a session. */
    record OfSessions(long gap) implements Slices {
        @Override
        public long start(long time) {
            return time - Math.floorMod(time, gap + 1);
        }

        /** The row can prolong a session that would end at its time. */
        @Override
        public long due(long time) {
            return time;
        }
    }

    record Whole() implements Slices {
        @Override
        public long start(long time) {
            return 0;
        }

        @Override
        public long due(long time) {
            return Long.MAX_VALUE;
        }
    }
}
