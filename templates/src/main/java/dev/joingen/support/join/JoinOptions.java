package dev.joingen.support.join;

import org.jspecify.annotations.Nullable;

/** How a join is placed in a job. Immutable. */
public final class JoinOptions {
    private final @Nullable String uid;
    private final boolean lateRows;
    private final boolean stamps;

    private JoinOptions(@Nullable String uid, boolean lateRows, boolean stamps) {
        this.stamps = stamps;
        this.uid = uid;
        this.lateRows = lateRows;
    }

    public static JoinOptions defaults() {
        return new JoinOptions(null, true, true);
    }

    /** Sets the prefix of the operators' UIDs, which a job that uses one join twice must tell apart. */
    public JoinOptions withUid(String prefix) {
        return new JoinOptions(prefix, lateRows, stamps);
    }

    /** Only counts late rows. Fields that the join does not use are then dropped before the shuffle. */
    public JoinOptions withoutLateRows() {
        return new JoinOptions(uid, false, stamps);
    }

    /** For tests of {@code time: processing}: rows keep the time that they bring, and their stream's watermarks are the clock. */
    public JoinOptions withoutWallClock() {
        return new JoinOptions(uid, lateRows, false);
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
