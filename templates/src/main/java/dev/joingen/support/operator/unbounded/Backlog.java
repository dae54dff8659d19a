package dev.joingen.support.operator.unbounded;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.BusyKeyLogger;
import dev.joingen.support.operator.DueQueue;
import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.operator.SlicedWork;
import dev.joingen.support.state.log.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.util.function.RunnableWithException;

/**
 * Applies a join's changes, or lets them wait in their order. Left changes wait until the right input is loaded, so that no row is joined with half a
 * table. All changes wait behind one that meets very many rows, while that is worked off in slices.
 */
final class Backlog<K> {
    /** How many rows a slice meets. */
    static final int SLICE = 20_000;

    /** After a change that met so many rows, further ones wait. Many such changes could otherwise stand ahead of a barrier. */
    private static final int MANY_ROWS = 1_000;

    /** Beyond this, each change that is added works two off. That slows the inputs down, as backpressure would. */
    private static final long MOST_WAITING = 1_000_000;

    // A fan-out's progress: whether its rows have all been met, and how many are partners.
    private static final int HAS_MET_ALL = 0;
    private static final int PARTNERS = 1;

    /** Plans what a change with a key does. It alters nothing yet. */
    interface Visits<K> {
        Visit<K, ?> of(InputChange<K> change) throws Exception;
    }

    private final SelfKeyedOperator<?> operator;
    private final Visits<K> visits;
    private final BusyKeyLogger busyKeys;
    private final SlicedWork work;

    /** A change's number in the order of arrival stands for its time. */
    private final DueQueue<K, InputChange<K>> waiting;

    /** The change that is under way, with its progress. A rescale can bring those of several subtasks together. */
    private final Table<K, String, Keyed<long[], InputChange<K>>> fanOuts;

    private final Deque<K> keysOfFanOuts = new ArrayDeque<>();
    private boolean takesLefts;

    /** The listener is called each time that nothing waits any more. */
    Backlog(
            SelfKeyedOperator<?> operator,
            TypeSerializer<InputChange<K>> changes,
            Visits<K> visits,
            BusyKeyLogger busyKeys,
            RunnableWithException onEmpty)
            throws Exception {
        this.operator = operator;
        this.visits = visits;
        this.busyKeys = busyKeys;
        this.work = new SlicedWork(operator.getProcessingTimeService(), SLICE, this::workOff, onEmpty);
        this.waiting = new DueQueue<>(operator, "backlog", changes);
        this.fanOuts = operator.checkpointed(Table.withoutNames(
                operator,
                "fan-outs",
                Keyed.serializer(LongPrimitiveArraySerializer.INSTANCE, changes),
                operator.blocks()));
        fanOuts.forEach(entry -> keysOfFanOuts.add(entry.key()));
    }

    /** Call it once the right input is loaded. */
    void takeLefts() {
        if (!takesLefts) {
            takesLefts = true;
            if (waiting.size() + fanOuts.size() > 0) {
                work.pause();
            }
        }
    }

    boolean isEmpty() {
        return takesLefts && !work.isPaused();
    }

    long size() {
        return waiting.size();
    }

    /** The change must have a key. */
    void add(InputChange<K> change) throws Exception {
        K key = requireNonNull(change.delta().key());
        if (work.isPaused() || (!takesLefts && change.input() == InputChange.LEFT)) {
            waiting.add(key, operator.nextNumber(), change);
            if (takesLefts && waiting.size() > MOST_WAITING) {
                work.run(2);
            }
        } else if (apply(key, change) >= MANY_ROWS) {
            work.pause();
        }
    }

    /** Does a slice, unless the right input is still loading. */
    void workOffSlice() throws Exception {
        if (work.isPaused()) {
            work.run(SLICE);
        }
    }

    void workOffAll() throws Exception {
        takesLefts = true;
        work.finish();
    }

    private boolean workOff(long mostRows) throws Exception {
        for (long rows = 0; rows < mostRows; ) {
            if (!keysOfFanOuts.isEmpty()) {
                continueFanOut(keysOfFanOuts.element());
                rows += SLICE;
            } else if (waiting.next(operator.nextNumber())) {
                rows += 1 + apply(waiting.key(), waiting.value());
            } else {
                return true;
            }
        }
        return false;
    }

    /** Returns how many rows the change meets, up to a slice. If it meets more, it is only begun. */
    private int apply(K key, InputChange<K> change) throws Exception {
        return apply(key, change, visits.of(change));
    }

    private <T> int apply(K key, InputChange<K> change, Visit<K, T> visit) throws Exception {
        int rows = visit.begin() ? visit.rows.count(key, SLICE) : 0;
        busyKeys.onCompared(key, rows);
        if (rows == SLICE) {
            fanOuts.put(key, 0, "", 0, new Keyed<>(new long[2], change));
            keysOfFanOuts.add(key);
            return rows;
        }
        if (rows > 0) {
            visit.rows.update(key, visit::meet);
        }
        visit.end();
        return rows;
    }

    /** The rows that have been met are parked, so a checkpoint knows how far the change has got. Once all are, they are brought back. */
    private void continueFanOut(K key) throws Exception {
        Keyed<long[], InputChange<K>> fanOut =
                requireNonNull(fanOuts.get(key, 0, "")).value();
        if (advance(key, visits.of(fanOut.row()), requireNonNull(fanOut.key()))) {
            fanOuts.remove(key, 0, "");
            keysOfFanOuts.remove();
        } else {
            fanOuts.put(key, 0, "", 0, fanOut);
        }
    }

    /** Returns whether the change is done. */
    private <T> boolean advance(K key, Visit<K, T> visit, long[] progress) throws Exception {
        visit.partners = progress[PARTNERS];
        if (progress[HAS_MET_ALL] == 0) {
            progress[HAS_MET_ALL] = visit.rows.park(key, SLICE, visit::meet) ? 1 : 0;
            progress[PARTNERS] = visit.partners;
            return false;
        }
        boolean isDone = visit.rows.unpark(key, SLICE);
        if (isDone) {
            visit.end();
        }
        return isDone;
    }
}
