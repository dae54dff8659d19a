package dev.joingen.support.operator.temporal;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.operator.timed.TimedJoinOperator;
import dev.joingen.support.released.SavedCells;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import dev.joingen.support.state.log.Timeline;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import dev.joingen.support.time.Timing;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Joins each left row with the version of its key that was valid at its time, once the watermark has reached that. The rows of both inputs wait in
 * a {@link Timeline} each, and are then taken in time order. So the table needs only each key's current version.
 */
public final class TemporalJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends TimedJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final @Nullable Duration maxAge;
    private transient Timeline<K, L> waitingLefts;
    private transient Timeline<K, R> waitingVersions;

    /** A version's stamp is its time. A deletion stays too, or an older version that comes late would take its place. */
    private transient Table<K, String, R> versions;

    private transient long takenThrough;

    public TemporalJoinOperator(Step<A, B, K, L, R, O> step, @Nullable Duration maxAge, BufferSize bufferSize) {
        super(step, Timing.versions(), bufferSize);
        this.maxAge = maxAge;
    }

    /** A version is valid for at most {@code maxAge}, unless that is null. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, @Nullable Duration maxAge) {
        return inputs.join("temporal", new TemporalJoinOperator<>(inputs.step(), maxAge, inputs.claimBuffer()));
    }

    @Override
    public void open() throws Exception {
        super.open();
        takenThrough = Long.MIN_VALUE;
        waitingLefts = checkpointed(Timeline.open(this, "left", step.left().keptSerializer(), blocks()));
        waitingVersions = checkpointed(Timeline.open(this, "right", step.right().keptSerializer(), blocks()));
        versions =
                checkpointed(Table.withoutNames(this, "versions", step.right().keptSerializer(), blocks()));
        reportHeldRows(() -> waitingLefts.heldRows() + waitingVersions.heldRows() + versions.size());
        if (restoresRelease()) {
            new SavedCells<K, L, R>(
                            this, step.left().keptSerializer(), step.right().keptSerializer(), blocks())
                    .drain(this::restore);
        }
    }

    /** The cell's progress is the time up to which its left rows have been answered. */
    private void restore(SavedCells.Cell<K, L, R> cell) throws Exception {
        for (L row : cell.lefts()) {
            if (row.time() > cell.progress()) {
                left(cell.key(), row);
            }
        }
        for (R version : cell.rights()) {
            right(cell.key(), version);
        }
    }

    @Override
    protected void left(K key, L row) throws Exception {
        waitingLefts.add(key, row, false);
    }

    @Override
    protected void right(K key, R row) throws Exception {
        if (row.time() > takenThrough) {
            waitingVersions.add(key, row, false);
        } else {
            takeVersion(key, row);
        }
    }

    @Override
    protected void onWatermark(long watermark) throws Exception {
        boolean hasVersion = waitingVersions.advance(watermark);
        boolean hasLeft = waitingLefts.advance(watermark);
        while (hasVersion || hasLeft) {
            if (hasVersion && (!hasLeft || !Timed.isAfter(waitingVersions.row(), waitingLefts.row()))) {
                takeVersion(waitingVersions.key(), waitingVersions.row());
                hasVersion = waitingVersions.advance(watermark);
            } else {
                results.version(
                        step.right(), waitingLefts.key(), waitingLefts.row(), versionOf(waitingLefts.key()), maxAge);
                hasLeft = waitingLefts.advance(watermark);
            }
        }
        takenThrough = watermark;
        waitingLefts.expire(watermark, null);
        waitingVersions.expire(watermark, null);
        if (watermark == Long.MAX_VALUE) {
            versions.clear();
        } else if (maxAge != null) {
            versions.expireThrough(TimestampAdjuster.moved(watermark, -maxAge.toMillis()));
        }
        emitWatermark(watermark);
    }

    private void takeVersion(K key, R version) throws Exception {
        R current = versionOf(key);
        if (current == null || !Timed.isAfter(current, version)) {
            versions.put(key, 0, "", version.time(), version);
        }
    }

    private @Nullable R versionOf(K key) throws Exception {
        TableEntry<K, String, R> entry = versions.get(key, 0, "");
        return entry == null ? null : entry.value();
    }
}
