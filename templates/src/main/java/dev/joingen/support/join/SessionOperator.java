package dev.joingen.support.join;

import dev.joingen.support.state.Cell;
import dev.joingen.support.state.Timed;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.flink.configuration.MemorySize;
import org.jspecify.annotations.Nullable;

/**
 * Joins in sessions.
 *
 * <p>A bucket is so narrow that all the rows of a cell share a session. A session is therefore a run of neighbouring
 * cells, and its last cell emits it. Nothing is merged or rewritten as a session grows.
 */
final class SessionOperator<A, B, K, L extends Timed, R extends Timed, O> extends JoinOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    private final long gap;

    SessionOperator(Step<A, B, K, L, R, O> step, long gap, @Nullable MemorySize bufferSize) {
        super(step, new Timing.Sessions(gap), bufferSize);
        this.gap = gap;
    }

    @Override
    void left(K key, L row) {
        store.addLeft(cellFor(key, row.time()), row, false);
    }

    @Override
    void right(K key, R row) {
        store.addRight(cellFor(key, row.time()), row, false);
    }

    private Cell<K, L, R> cellFor(K key, long time) {
        Cell<K, L, R> cell = store.forAdding(key, Math.floorDiv(time, gap + 1));
        store.schedule(cell, time + gap);
        return cell;
    }

    @Override
    void wake(Cell<K, L, R> cell, long watermark) throws Exception {
        long end = cell.lastTime() + gap;
        if (end > watermark) {
            store.schedule(cell, end);
            return;
        }
        Cell<K, L, R> next = store.find(cell.key(), cell.bucket() + 1);
        if (next == null || next.firstTime() > end) {
            emit(sessionEndingIn(cell), end);
        }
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

    private void emit(Deque<Cell<K, L, R>> session, long end) {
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
