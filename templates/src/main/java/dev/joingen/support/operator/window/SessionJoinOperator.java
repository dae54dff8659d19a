package dev.joingen.support.operator.window;

import dev.joingen.support.operator.DueQueue;
import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.operator.timed.TimedJoinOperator;
import dev.joingen.support.released.SavedCells;
import dev.joingen.support.serial.RowSerializer;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.CachedTable;
import dev.joingen.support.state.log.FoundRows;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import dev.joingen.support.time.Timing;
import java.time.Duration;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.jspecify.annotations.Nullable;

/**
 * Joins in sessions.
 *
 * <p>Time is cut into buckets that are so narrow that all of a key's rows in one share a session. A session is therefore a run of neighbouring
 * buckets, and the timer of its last one emits it. Nothing is merged or rewritten as a session grows.
 */
public final class SessionJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends TimedJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    // A span has the times of a bucket's first and last row. If a timed step follows, it has its session's start too,
    // as far as that is known.
    private static final int FIRST = 0;
    private static final int LAST = 1;
    private static final int START = 2;
    private static final int SPAN_BYTES = 40;

    private final long gap;
    private final boolean feedsTimedStep;

    /** A row's stamp gives its order of arrival. */
    private transient Table<K, String, L> lefts;

    private transient Table<K, String, R> rights;
    private transient FoundRows<L> leftsOfSession;
    private transient FoundRows<R> rightsOfSession;
    private transient CachedTable<K, long[]> spans;

    /** A timer's value is its bucket. A bucket can have several. */
    private transient DueQueue<K, Long> timers;

    private transient OpenSessions open;
    private transient ListState<long[]> savedOpen;

    public SessionJoinOperator(Step<A, B, K, L, R, O> step, long gap, boolean feedsTimedStep, BufferSize bufferSize) {
        super(step, new Timing.Sessions(gap), bufferSize);
        this.gap = gap;
        this.feedsTimedStep = feedsTimedStep;
    }

    /** If a step that goes by time follows, the watermark stays behind the start of every open session. */
    public static <A, B, K, L extends Timed, R extends Timed, O> JoinStreams<A, B, O> join(
            TimedInputs<A, B, K, L, R, O> inputs, Duration gap, boolean feedsTimedStep) {
        return inputs.join(
                "session",
                new SessionJoinOperator<>(inputs.step(), gap.toMillis(), feedsTimedStep, inputs.claimBuffer()));
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        open = new OpenSessions();
        savedOpen = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("open sessions", LongPrimitiveArraySerializer.INSTANCE));
        savedOpen.get().forEach(note -> open.note(note[0], note[1]));
    }

    @Override
    public void open() throws Exception {
        super.open();
        RowSerializer<L> leftRows = step.left().keptSerializer();
        RowSerializer<R> rightRows = step.right().keptSerializer();
        long forObjects = setAsideForObjects(2);
        lefts = checkpointed(Table.withoutNames(this, "left", leftRows, blocks()));
        rights = checkpointed(Table.withoutNames(this, "right", rightRows, blocks()));
        leftsOfSession = new FoundRows<>(leftRows::footprint, forObjects / 8);
        rightsOfSession = new FoundRows<>(rightRows::footprint, forObjects / 4);
        spans = checkpointed(new CachedTable<>(
                this, "spans", LongPrimitiveArraySerializer.INSTANCE, span -> SPAN_BYTES, forObjects / 2, blocks()));
        timers = new DueQueue<>(this, "timers", LongSerializer.INSTANCE);
        reportHeldRows(() -> lefts.size() + rights.size());
        if (restoresRelease()) {
            new SavedCells<K, L, R>(this, leftRows, rightRows, blocks()).drain(cell -> {
                for (L row : cell.lefts()) {
                    left(cell.key(), row);
                }
                for (R row : cell.rights()) {
                    right(cell.key(), row);
                }
            });
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        savedOpen.update(open.notes());
    }

    @Override
    protected void left(K key, L row) throws Exception {
        add(key, row, lefts);
    }

    @Override
    protected void right(K key, R row) throws Exception {
        add(key, row, rights);
    }

    private <T extends Timed> void add(K key, T row, Table<K, String, T> rows) throws Exception {
        long bucket = Math.floorDiv(row.time(), gap + 1);
        rows.add(key, bucket, "", rows.greatestStamp() + 1, row);
        long[] span = spanOf(key, bucket);
        // The output's watermark relies on a timer that is at most the gap after the session's start.
        if (span == null || (feedsTimedStep && row.time() < span[FIRST])) {
            timers.add(key, row.time() + gap, bucket);
        }
        span = span != null ? span : new long[] {row.time(), row.time(), Long.MAX_VALUE};
        span[FIRST] = Math.min(span[FIRST], row.time());
        span[LAST] = Math.max(span[LAST], row.time());
        spans.put(key, bucket, span);
    }

    @Override
    protected void onWatermark(long watermark) throws Exception {
        while (timers.next(watermark)) {
            long[] span = spanOf(timers.key(), timers.value());
            if (span != null) {
                onTimer(timers.key(), timers.value(), span, watermark);
            }
        }
        // A session that no timer has looked at yet began less than the gap ago.
        emitWatermark(
                !feedsTimedStep || watermark == Long.MAX_VALUE
                        ? watermark
                        : Math.min(TimestampAdjuster.moved(watermark, -gap), open.earliest(watermark) - 1));
    }

    private long @Nullable [] spanOf(K key, long bucket) throws Exception {
        spans.trim();
        return spans.get(key, bucket);
    }

    private void onTimer(K key, long bucket, long[] span, long watermark) throws Exception {
        long end = span[LAST] + gap;
        if (end > watermark) {
            timers.add(key, end, bucket);
        } else if (following(key, bucket, span) == null) {
            emitSession(key, bucket, span);
            return;
        }
        if (feedsTimedStep && watermark != Long.MAX_VALUE) {
            noteOpen(key, bucket, span, watermark);
        }
    }

    /** The span of the next bucket, if that is of the same session. */
    private long @Nullable [] following(K key, long bucket, long[] span) throws Exception {
        long[] next = spanOf(key, bucket + 1);
        return next != null && next[FIRST] <= span[LAST] + gap ? next : null;
    }

    /** Hands the session's start on to its first bucket whose timer is still to come. */
    private void noteOpen(K key, long firstBucket, long[] first, long watermark) throws Exception {
        long start = Math.min(first[START], first[FIRST]);
        long[] span = first;
        for (long bucket = firstBucket; ; bucket++) {
            span[START] = Math.min(span[START], start);
            spans.put(key, bucket, span);
            if (span[LAST] + gap > watermark) {
                open.note(span[START], span[LAST] + gap);
                return;
            }
            span = following(key, bucket, span);
            // The session ends at this watermark, or a bucket that is due as well knows the start and hands it on.
            if (span == null || (span[START] <= start && span[LAST] + gap <= watermark)) {
                return;
            }
        }
    }

    private void emitSession(K key, long lastBucket, long[] last) throws Exception {
        long bucket = lastBucket;
        long start = last[FIRST];
        for (long[] span = last; span != null && span[LAST] + gap >= start; span = spanOf(key, --bucket)) {
            start = span[FIRST];
            spans.remove(key, bucket);
            Table.find(lefts, key, bucket, leftsOfSession);
            Table.find(rights, key, bucket, rightsOfSession);
        }
        long end = last[LAST] + gap;
        results.window(key, leftsOfSession.inTimeOrder(), rightsOfSession.inTimeOrder(), start, end, end);
        while (++bucket <= lastBucket) {
            lefts.clear(key, bucket);
            rights.clear(key, bucket);
        }
        leftsOfSession.clear();
        rightsOfSession.clear();
    }
}
