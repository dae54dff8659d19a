package dev.joingen.support.operator.aggregate;

import dev.joingen.support.operator.DueQueue;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.CachedTable;
import dev.joingen.support.time.TimestampAdjuster;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.jspecify.annotations.Nullable;

/** Groups in sessions. A group has a partial for each slice, so a session is a run of neighbouring slices. The timer of its last one emits it. */
final class SessionGroupOperator<K, A, O> extends GroupOperator<K, A, O, O> {
    private static final long serialVersionUID = 1L;

    private final long gap;

    /** By the slice's number, which is also the value of its timer. */
    private transient CachedTable<K, Partial<A>> slices;

    private transient DueQueue<K, Long> timers;
    private transient DeferredPartials<K, A> deferred;

    SessionGroupOperator(String name, Fold<?, K, A, O> fold, long gap, BufferSize bufferSize) {
        super(name, fold, bufferSize);
        this.gap = gap;
    }

    @Override
    public void open() throws Exception {
        super.open();
        slices = checkpointed(new CachedTable<>(this, "slices", partials(), this::footprint, cacheBytes, blocks()));
        timers = new DueQueue<>(this, "timers", LongSerializer.INSTANCE);
        deferred = new DeferredPartials<>(this);
        reportHeldRows(slices::size);
        if (restoresRelease()) {
            savedCells().drain(cell -> {
                for (Partial<A> partial : cell.lefts()) {
                    add(cell.key(), partial);
                }
            });
        }
    }

    @Override
    void add(K key, Partial<A> partial) throws Exception {
        requireOnTime(partial, partial.first);
        long number = Math.floorDiv(partial.slice, gap + 1);
        if (trees.areInUse() && slices.hasEvicted(key, number)) {
            deferred.add(key, number, partial);
            return;
        }
        Partial<A> own = sliceOf(key, number);
        if (own == null) {
            timers.add(key, partial.last + gap, number);
        }
        slices.put(key, number, merged(key, own, partial));
    }

    private @Nullable Partial<A> sliceOf(K key, long number) throws Exception {
        slices.trim();
        Partial<A> slice = slices.get(key, number);
        for (Partial<A> more = deferred.take(key, number); more != null; more = deferred.take(key, number)) {
            slice = merged(key, slice, more);
            slices.put(key, number, slice);
        }
        return slice;
    }

    /** A session comes out at its end, and its results have the millisecond before that. */
    @Override
    public void processWatermark(Watermark mark) throws Exception {
        reached = Math.max(reached, mark.getTimestamp());
        while (timers.next(reached)) {
            Partial<A> slice = sliceOf(timers.key(), timers.value());
            if (slice != null) {
                onTimer(timers.key(), timers.value(), slice);
            }
        }
        output.emitWatermark(new Watermark(TimestampAdjuster.moved(reached, -1)));
    }

    private void onTimer(K key, long number, Partial<A> slice) throws Exception {
        long end = slice.last + gap;
        if (end > reached) {
            timers.add(key, end, number);
            return;
        }
        Partial<A> next = sliceOf(key, number + 1);
        if (next == null || next.first > end) {
            emitSession(key, number, slice, end);
        }
    }

    private void emitSession(K key, long lastNumber, Partial<A> session, long end) throws Exception {
        slices.remove(key, lastNumber);
        long number = lastNumber - 1;
        for (Partial<A> earlier = sliceOf(key, number);
                earlier != null && earlier.last + gap >= session.first;
                earlier = sliceOf(key, --number)) {
            slices.remove(key, number);
            merged(key, session, earlier);
        }
        for (O result : results(key, session.accumulator, session.first, end, true)) {
            emit(result, end - 1);
        }
        trees.delete(key, session.accumulator);
    }
}
