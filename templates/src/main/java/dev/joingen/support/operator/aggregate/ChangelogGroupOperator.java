package dev.joingen.support.operator.aggregate;

import dev.joingen.support.Change;
import dev.joingen.support.DataException;
import dev.joingen.support.Rejects;
import dev.joingen.support.metrics.RowCounter;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.cell.Cell;
import dev.joingen.support.state.log.BlockPool;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Groups over all time, as a changelog. A group is one cell with one partial, whose {@code last} is when it was last written. The store's
 * timers go by the wall clock here, and remove the groups whose ttl is over.
 */
final class ChangelogGroupOperator<K, A, O> extends GroupOperator<K, A, O, Change<O>> {
    private static final long serialVersionUID = 1L;
    private static final long SWEEP_MILLIS = 1_000;

    private final @Nullable Duration ttl;
    private transient @Nullable RowCounter expired;

    /** Both are null if the groups keep no values that pages can hold. */
    private transient @Nullable PageCache<K, A> pages;

    private transient @Nullable ValueTrees<K, A> trees;

    /** Without a ttl, a group stays until its last row goes. A total without {@code by} stays for ever. */
    ChangelogGroupOperator(String name, Fold<?, K, A, O> fold, @Nullable Duration ttl, BufferSize bufferSize) {
        super(name, fold, bufferSize);
        this.ttl = fold.onlyKey() == null ? ttl : null;
    }

    @Override
    long openOwnStores(long bytes, BlockPool blocks) throws Exception {
        if (fold.pagedValues(fold.create()).isEmpty()) {
            return 0;
        }
        long forPages = bytes / 3;
        pages = new PageCache<>(this, fold, forPages, blocks);
        trees = new ValueTrees<>(fold, pages);
        return forPages;
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        if (pages != null) {
            pages.snapshot();
        }
    }

    /** Flink cancels the timer when the task ends. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void open() throws Exception {
        super.open();
        if (ttl != null) {
            expired = new RowCounter(getRuntimeContext(), RowCounter.Kind.EXPIRED, name);
            getProcessingTimeService()
                    .scheduleWithFixedDelay(
                            now -> reach(getProcessingTimeService().getCurrentProcessingTime()),
                            SWEEP_MILLIS,
                            SWEEP_MILLIS);
        }
    }

    @Override
    void add(K key, Partial<A> change) throws Exception {
        long now = getProcessingTimeService().getCurrentProcessingTime();
        Cell<K, Partial<A>, Partial<A>> cell = store.find(key, 0);
        if (cell != null && expiry(cell) <= now) {
            expire(cell);
            cell = null;
        }
        List<O> before = List.of();
        if (cell == null) {
            cell = start(key);
        } else {
            store.reopen(cell);
            before = results(key, group(cell).accumulator, false);
        }
        Partial<A> group = group(cell);
        if (trees == null) {
            merge(cell, group, change);
        } else {
            long bytes = footprint(group);
            trees.merge(key, group.accumulator, change.accumulator);
            store.grow(cell, footprint(group) - bytes);
        }
        // A group that has expired can be asked to take back rows that it no longer has. It then stays empty.
        if (fold.isEmpty(group.accumulator)) {
            delete(cell);
            emitDifference(
                    before,
                    fold.onlyKey() == null ? List.of() : results(key, group(start(key)).accumulator, true),
                    now);
        } else {
            emitDifference(before, results(key, group.accumulator, true), now);
            group.last = now;
            if (ttl != null && (cell.progress() == Long.MIN_VALUE)) {
                // The progress marks that the group has its timer, which is set again each time that it fires.
                cell.progressTo(0);
                store.schedule(cell, expiry(cell));
            }
        }
    }

    private Cell<K, Partial<A>, Partial<A>> start(K key) throws Exception {
        Cell<K, Partial<A>, Partial<A>> cell = store.forNew(key, 0);
        store.addLeft(cell, new Partial<>(0, 0, 0, fold.create()));
        return cell;
    }

    /** A group has no result for as long as an expression throws for it. */
    private List<O> results(K key, A accumulator, boolean areNew) {
        try {
            return fold.results(key, accumulator, 0, 0);
        } catch (DataException e) {
            Rejects.take(e, areNew);
            return List.of();
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        startTotal();
    }

    @Override
    public void finish() throws Exception {
        startTotal();
    }

    /** A total that no row has reached yet gives its result too. */
    private void startTotal() throws Exception {
        K key = fold.onlyKey();
        TaskInfo task = getRuntimeContext().getTaskInfo();
        if (key != null
                && task.getIndexOfThisSubtask()
                        == KeyGroupRangeAssignment.assignKeyToParallelOperator(
                                key, task.getMaxNumberOfParallelSubtasks(), task.getNumberOfParallelSubtasks())
                && store.find(key, 0) == null) {
            add(key, new Partial<>(0, 0, 0, fold.create()));
        }
    }

    /** A row that goes and one that comes make an update. */
    private void emitDifference(List<O> before, List<O> after, long now) {
        if (before.equals(after)) {
            return;
        }
        List<O> gone = without(before, after);
        List<O> come = without(after, before);
        for (int i = 0; i < Math.max(gone.size(), come.size()); i++) {
            if (i < gone.size()) {
                emit(new Change<>(i < come.size() ? RowKind.UPDATE_BEFORE : RowKind.DELETE, gone.get(i)), now);
            }
            if (i < come.size()) {
                emit(new Change<>(i < gone.size() ? RowKind.UPDATE_AFTER : RowKind.INSERT, come.get(i)), now);
            }
        }
    }

    /** The rows less one copy for each of the others. The two lists differ. */
    private static <O> List<O> without(List<O> rows, List<O> others) {
        if (rows.size() <= 1 && others.size() <= 1) {
            return rows;
        }
        Map<O, Integer> copies = new HashMap<>();
        others.forEach(other -> copies.merge(other, 1, Integer::sum));
        return rows.stream()
                .filter(row -> copies.merge(row, -1, Integer::sum) < 0)
                .toList();
    }

    private Partial<A> group(Cell<K, Partial<A>, Partial<A>> cell) {
        return cell.left().get(0).row();
    }

    private long expiry(Cell<K, Partial<A>, Partial<A>> cell) {
        return ttl == null ? Long.MAX_VALUE : group(cell).last + ttl.toMillis();
    }

    @Override
    void wake(Cell<K, Partial<A>, Partial<A>> cell) throws Exception {
        if (expiry(cell) <= reached) {
            expire(cell);
        } else {
            store.schedule(cell, expiry(cell));
        }
    }

    /** What the group has emitted is not taken back. */
    private void expire(Cell<K, Partial<A>, Partial<A>> cell) throws Exception {
        Objects.requireNonNull(expired).add();
        delete(cell);
    }

    private void delete(Cell<K, Partial<A>, Partial<A>> cell) throws Exception {
        if (trees != null) {
            trees.delete(cell.key(), group(cell).accumulator);
        }
        store.delete(cell);
    }

    /** Event time must not fire the timers, and a changelog has none. */
    @Override
    public void processWatermark(Watermark mark) {
        if (mark.getTimestamp() == Long.MAX_VALUE) {
            output.emitWatermark(mark);
        }
    }
}
