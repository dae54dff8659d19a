package dev.joingen.support.operator.aggregate;

import dev.joingen.support.Change;
import dev.joingen.support.metrics.RowCounter;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.CachedTable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Groups over all time, as a changelog. A group is one partial, whose {@code last} is when it was last written, by the wall clock. */
final class ChangelogGroupOperator<K, A, O> extends GroupOperator<K, A, O, Change<O>> {
    private static final long serialVersionUID = 1L;
    private static final long SWEEP_MILLIS = 1_000;
    private static final int GROUPS_OF_A_SWEEP = 200_000;

    private final @Nullable Duration ttl;
    private transient @Nullable RowCounter expired;

    private transient CachedTable<K, Partial<A>> groups;

    /** Without a ttl, a group stays until its last row goes. A total without {@code by} stays for ever. */
    ChangelogGroupOperator(String name, Fold<?, K, A, O> fold, @Nullable Duration ttl, BufferSize bufferSize) {
        super(name, fold, bufferSize);
        this.ttl = fold.onlyKey() == null ? ttl : null;
    }

    /** Flink cancels the timer when the task ends. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void open() throws Exception {
        super.open();
        groups = checkpointed(new CachedTable<>(this, "groups", partials(), this::footprint, cacheBytes, blocks()));
        reportHeldRows(groups::size);
        if (restoresRelease()) {
            savedCells().drain(cell -> {
                for (Partial<A> group : cell.lefts()) {
                    store(cell.key(), merged(cell.key(), null, group));
                }
            });
        }
        if (ttl != null) {
            expired = new RowCounter(getRuntimeContext(), RowCounter.Kind.EXPIRED, name);
            getProcessingTimeService()
                    .scheduleWithFixedDelay(
                            now -> groups.expire(expiredThrough(), GROUPS_OF_A_SWEEP, this::expire),
                            SWEEP_MILLIS,
                            SWEEP_MILLIS);
        }
    }

    private long expiredThrough() {
        return ttl == null ? Long.MIN_VALUE : getProcessingTimeService().getCurrentProcessingTime() - ttl.toMillis();
    }

    @Override
    void add(K key, Partial<A> change) throws Exception {
        long now = getProcessingTimeService().getCurrentProcessingTime();
        Partial<A> group = groups.get(key, 0);
        if (group != null && group.last <= expiredThrough()) {
            expire(key, group);
            group = null;
        }
        List<O> before = group == null ? List.of() : results(key, group.accumulator, 0, 0, false);
        group = group != null ? group : noRows();
        trees.merge(key, group.accumulator, change.accumulator);
        // A group that has expired can be asked to take back rows that it no longer has. It then stays empty.
        if (fold.isEmpty(group.accumulator)) {
            trees.delete(key, group.accumulator);
            group = fold.onlyKey() == null ? null : noRows();
        }
        if (group == null) {
            groups.remove(key, 0);
            emitDifference(before, List.of(), now);
        } else {
            emitDifference(before, results(key, group.accumulator, 0, 0, true), now);
            group.last = now;
            store(key, group);
        }
    }

    private Partial<A> noRows() {
        return new Partial<>(0, 0, 0, fold.create());
    }

    private void store(K key, Partial<A> group) throws Exception {
        groups.put(key, 0, group.last, group);
        groups.trim();
    }

    /** What the group has emitted is not taken back. */
    private void expire(K key, Partial<A> group) throws Exception {
        Objects.requireNonNull(expired).add();
        trees.delete(key, group.accumulator);
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        startTotal();
    }

    /** What follows takes the last watermark for the end of the rows. */
    @Override
    public void processWatermark(Watermark mark) throws Exception {
        if (mark.getTimestamp() == Long.MAX_VALUE) {
            startTotal();
        }
        super.processWatermark(mark);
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
                && groups.get(key, 0) == null) {
            add(key, noRows());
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
}
