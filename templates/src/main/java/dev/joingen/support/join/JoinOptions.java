package dev.joingen.support.join;

import org.jspecify.annotations.Nullable;

/** How a join is placed in a job. Immutable. */
public final class JoinOptions {
    private final @Nullable String uid;
    private final boolean lateRows;

    private JoinOptions(@Nullable String uid, boolean lateRows) {
        this.uid = uid;
        this.lateRows = lateRows;
    }

    public static JoinOptions defaults() {
        return new JoinOptions(null, true);
    }

    /** Sets the prefix of the operators' UIDs, which a job that uses one join twice must tell apart. */
    public JoinOptions withUid(String prefix) {
        return new JoinOptions(prefix, lateRows);
    }

    /** Only counts late rows. Fields that the join does not use are then dropped before the shuffle. */
    public JoinOptions withoutLateRows() {
        return new JoinOptions(uid, false);
    }

    String uidFor(String name) {
        return uid == null ? name : uid + "." + name;
    }

    boolean lateRows() {
        return lateRows;
    }
}
