package dev.joingen.support.time;

/**
 * The timing of a step that goes on in the windows of the step before it. A right row is in all of its windows. A left
 * row is only in the one in which the step before emitted it.
 */
public record SharedWindows(Windows windows) implements Timing {
    @Override
    public Timing left() {
        return new OfResults(windows);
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

    @Override
    public boolean sharesWindows() {
        return true;
    }

    /** A result's time is the last millisecond of its one window. */
    private record OfResults(Windows windows) implements Timing {
        @Override
        public void alone(long time, Visit visit) {
            visit.window(windows.start(time + 1), time + 1, time);
        }
    }
}
