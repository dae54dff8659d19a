package dev.joingen.support.operator.interval;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.operator.timed.TimedJoinOperator;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.HeldRowsGauge;
import dev.joingen.support.state.log.Blocks;
import dev.joingen.support.state.log.RowLog;
import dev.joingen.support.state.log.Search;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import dev.joingen.support.time.Timing;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.jspecify.annotations.Nullable;

/**
 * Joins rows with {@code left.time + from <= right.time <= left.time + to}, as they arrive.
 * Each input has a {@link RowLog}, in which the other looks for partners.
 */
public final class IntervalJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends TimedJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final long from;
    private final long to;
    private final long holdBack;
    private final @Nullable MemorySize bufferSize;

    private transient @Nullable Blocks blocks;
    private transient RowLog<K, L> lefts;
    private transient RowLog<K, R> rights;
    private transient Search<K, L> amongLefts;
    private transient Search<K, R> amongRights;
    private transient HeldRowsGauge held;
    private transient boolean restored;

    public IntervalJoinOperator(
            Step<A, B, K, L, R, O> step, long from, long to, long holdBack, @Nullable MemorySize bufferSize) {
        super(step, Timing.instants());
        this.bufferSize = bufferSize;
        this.from = from;
        this.to = to;
        this.holdBack = holdBack;
    }

    /** Both ends are inclusive. The output's watermark is held back by as much as a result can be behind the join's. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Duration from, Duration to, Duration holdBack) {
        return inputs.join(
                "interval",
                new IntervalJoinOperator<>(
                        inputs.step(), from.toMillis(), to.toMillis(), holdBack.toMillis(), inputs.bufferSize()));
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        held = new HeldRowsGauge(context, getMetricGroup());
        restored = context.isRestored();
    }

    @Override
    public void open() throws Exception {
        super.open();
        Path spillFile = getContainingTask()
                .getEnvironment()
                .getIOManager()
                .createChannel()
                .getPathFile()
                .toPath();
        Blocks memory = new Blocks(BufferSize.bytes(bufferSize, this), spillFile);
        blocks = memory;
        lefts = new RowLog<>(this, "left", step.left().keptSerializer(), to - from + 1, memory);
        rights = new RowLog<>(this, "right", step.right().keptSerializer(), to - from + 1, memory);
        amongLefts = lefts.newSearch();
        amongRights = rights.newSearch();
        if (restored) {
            new CellMigration<>(this, step, held, lefts, rights)
                    .run(getTimeServiceManager().orElseThrow());
        }
        countHeld();
        getMetricGroup().addGroup("joingen").gauge("bufferedBytes", memory::heapBytes);
        getMetricGroup().addGroup("joingen").gauge("spilledBytes", memory::fileBytes);
    }

    @Override
    protected void left(K key, L row) throws Exception {
        boolean matched = pairWithRights(key, row);
        if (matched && !step.type().emitsPairs()) {
            return;
        }
        if (row.time() + to > clock.right()) {
            lefts.add(key, row, matched && step.type().countsUnmatchedLeft());
            countHeld();
        } else if (!matched) {
            unmatchedLeft(key, row);
        }
    }

    @Override
    protected void right(K key, R row) throws Exception {
        boolean matched = pairWithLefts(key, row);
        if (row.time() - from > clock.left()) {
            rights.add(key, row, matched && step.type().emitsUnmatchedRight());
            countHeld();
        } else if (!matched) {
            unmatchedRight(key, row);
        }
    }

    private boolean pairWithRights(K key, L left) throws IOException {
        boolean matched = false;
        amongRights.begin(key, left.time() + from, left.time() + to, false);
        for (R right = amongRights.next(); right != null; right = amongRights.next()) {
            if (step.logic().matches(key, left, right)) {
                results.match(key, left, right, 0, 0, left.time());
                if (!step.type().emitsPairs()) {
                    return true;
                }
                if (step.type().emitsUnmatchedRight()) {
                    amongRights.markMatched();
                }
                matched = true;
            }
        }
        return matched;
    }

    private boolean pairWithLefts(K key, R right) throws IOException {
        boolean matched = false;
        amongLefts.begin(
                key, right.time() - to, right.time() - from, !step.type().emitsPairs());
        for (L left = amongLefts.next(); left != null; left = amongLefts.next()) {
            if (step.logic().matches(key, left, right)) {
                results.match(key, left, right, 0, 0, left.time());
                if (step.type().countsUnmatchedLeft()) {
                    amongLefts.markMatched();
                }
                matched = true;
            }
        }
        return matched;
    }

    /** A result has the time of its left row, or else of its right one. */
    @Override
    protected long reach(long watermark) throws Exception {
        // Before the first row, a watermark is a mere signal, near the least of all numbers.
        if (watermark > Long.MIN_VALUE / 2) {
            lefts.expire(
                    TimestampAdjuster.moved(watermark, -to),
                    step.type().countsUnmatchedLeft() ? this::unmatchedLeft : null);
            rights.expire(
                    TimestampAdjuster.moved(watermark, from),
                    step.type().emitsUnmatchedRight() ? this::unmatchedRight : null);
            countHeld();
        }
        return TimestampAdjuster.moved(watermark, -holdBack);
    }

    private void unmatchedLeft(K key, L row) {
        results.unmatchedLeft(key, row, 0, 0, row.time());
    }

    private void unmatchedRight(K key, R row) {
        results.unmatchedRight(key, row, 0, 0, row.time());
    }

    private void countHeld() {
        held.set(lefts.heldRows() + rights.heldRows());
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        lefts.snapshot();
        rights.snapshot();
    }

    @Override
    public void close() throws Exception {
        try {
            super.close();
        } finally {
            if (blocks != null) {
                blocks.close();
            }
        }
    }
}
