package dev.joingen.support.join;

import org.jspecify.annotations.Nullable;

/** How a join is placed in a job. Immutable. */
public final class JoinOptions {
    private final @Nullable String uid;
    private final boolean lateRows;
    private final boolean stamps;
    private final boolean folds;
    private final boolean signalsLoad;
    private final boolean rowTimes;

    private JoinOptions(
            @Nullable String uid,
            boolean lateRows,
            boolean stamps,
            boolean folds,
            boolean signalsLoad,
            boolean rowTimes) {
        this.rowTimes = rowTimes;
        this.signalsLoad = signalsLoad;
        this.folds = folds;
        this.stamps = stamps;
        this.uid = uid;
        this.lateRows = lateRows;
    }

    public static JoinOptions defaults() {
        return new JoinOptions(null, true, true, false, false, false);
    }

    /** Sets the prefix of the operators' UIDs, which a job that uses one join twice must tell apart. */
    public JoinOptions withUid(String prefix) {
        return new JoinOptions(prefix, lateRows, stamps, folds, signalsLoad, rowTimes);
    }

    /** Only counts late rows. Fields that the join does not use are then dropped before the shuffle. */
    public JoinOptions withoutLateRows() {
        return new JoinOptions(uid, false, stamps, folds, signalsLoad, rowTimes);
    }

    /** Internal. */
    public JoinOptions withLateRowsIf(boolean possible) {
        return possible ? this : withoutLateRows();
    }

    /** For tests of {@code time: processing}: rows keep the time that they bring, and their stream's watermarks are the clock. */
    public JoinOptions withoutWallClock() {
        return new JoinOptions(uid, lateRows, false, folds, signalsLoad, rowTimes);
    }

    /**
     * For results that are written only at checkpoints. A native unbounded join may then wait for a moment, but never beyond a checkpoint, and
     * apply only the last of a primary key's changes. A result that would have come and gone again is then not emitted at all, so nothing deletes it from
     * a sink that has it from an earlier run. Use it only where no update decides which of the sink's keys are written.
     */
    public JoinOptions withFoldedChanges() {
        return new JoinOptions(uid, lateRows, stamps, true, signalsLoad, rowTimes);
    }

    /** Internal. The job's sources say when they are loaded, for each input that has the trait {@code SIGNALS_LOAD}. */
    public JoinOptions withLoadSignals() {
        return new JoinOptions(uid, lateRows, stamps, folds, true, rowTimes);
    }

    /** Internal. An interval join's results get the time of their left row as their timestamp, even if that is behind the watermark. */
    public JoinOptions withRowTimesIf(boolean wanted) {
        return new JoinOptions(uid, lateRows, stamps, folds, signalsLoad, wanted);
    }

    /** Internal. */
    public boolean rowTimes() {
        return rowTimes;
    }

    /** Internal. */
    public boolean signalsLoad() {
        return signalsLoad;
    }

    /** Internal. */
    public boolean folds() {
        return folds;
    }

    /** Internal. */
    public boolean stamps() {
        return stamps;
    }

    /** Internal. */
    public String uidFor(String name) {
        return uid == null ? name : uid + "." + name;
    }

    /** Internal. */
    public boolean lateRows() {
        return lateRows;
    }
}
