package dev.joingen.support.operator.window;

import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.timed.CellJoinOperator;
import dev.joingen.support.operator.timed.TimedInputs;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.TimestampAdjuster;
import dev.joingen.support.time.Timing;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.jspecify.annotations.Nullable;

/**
 * Joins in sessions.
 *
 * <p>A bucket is so narrow that all the rows of a cell share a session. A session is therefore a run of neighbouring
 * cells, and its last cell emits it. Nothing is merged or rewritten as a session grows.
 *
 * <p>Where a timed step follows, a cell's progress is the negated start of its session, as far as that is known.
 */
public final class SessionJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends CellJoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final long gap;

    private final boolean feedsTimedStep;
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
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        savedOpen.update(open.notes());
    }

    /** A session that has not been woken yet began less than the gap ago. */
    @Override
    protected long heldBack(long watermark) {
        if (!feedsTimedStep || watermark == Long.MAX_VALUE) {
            return watermark;
        }
        return Math.min(TimestampAdjuster.moved(watermark, -gap), open.earliest(watermark) - 1);
    }

    @Override
    protected void left(K key, L row) throws Exception {
        store.addLeft(cellFor(key, row.time()), row);
    }

    @Override
    protected void right(K key, R row) throws Exception {
        store.addRight(cellFor(key, row.time()), row);
    }

    private Cell<K, L, R> cellFor(K key, long time) throws Exception {
        Cell<K, L, R> cell = store.forAdding(key, Math.floorDiv(time, gap + 1));
        store.schedule(cell, time + gap);
        return cell;
    }

    @Override
    protected void wake(Cell<K, L, R> cell, long watermark) throws Exception {
        long end = cell.lastTime() + gap;
        if (end > watermark) {
            store.schedule(cell, end);
        } else if (following(cell) == null) {
            emit(sessionEndingIn(cell), end);
            return;
        }
        if (feedsTimedStep && watermark != Long.MAX_VALUE) {
            noteOpen(cell, watermark);
        }
    }

    /** The next cell of the same session. */
    private @Nullable Cell<K, L, R> following(Cell<K, L, R> cell) throws Exception {
        Cell<K, L, R> next = store.find(cell.key(), cell.bucket() + 1);
        return next != null && next.firstTime() <= cell.lastTime() + gap ? next : null;
    }

    /** Hands the session's start on to its first cell that is still to be woken. */
    private void noteOpen(Cell<K, L, R> woken, long watermark) throws Exception {
        woken.progressTo(-woken.firstTime());
        Cell<K, L, R> cell = woken;
        while (cell.lastTime() + gap <= watermark) {
            Cell<K, L, R> next = following(cell);
            // The session ends at this watermark, or a cell that is due as well knows the start and hands it on.
            if (next == null || (next.progress() >= woken.progress() && next.lastTime() + gap <= watermark)) {
                return;
            }
            next.progressTo(woken.progress());
            cell = next;
        }
        open.note(-cell.progress(), cell.lastTime() + gap);
    }

    private Deque<Cell<K, L, R>> sessionEndingIn(Cell<K, L, R> last) throws Exception {
        Deque<Cell<K, L, R>> session = new ArrayDeque<>();
        Cell<K, L, R> cell = last;
        do {
            session.addFirst(cell);
            cell = store.find(cell.key(), cell.bucket() - 1);
        } while (cell != null && cell.lastTime() + gap >= session.getFirst().firstTime());
        return session;
    }

    private void emit(Deque<Cell<K, L, R>> session, long end) throws Exception {
        long start = session.getFirst().firstTime();
        List<L> lefts = new ArrayList<>();
        List<R> rights = new ArrayList<>();
        for (Cell<K, L, R> cell : session) {
            cell.left().copyTo(lefts, start, end);
            cell.right().copyTo(rights, start, end);
            store.delete(cell);
        }
        results.window(session.getFirst().key(), lefts, rights, start, end, end);
    }
}
