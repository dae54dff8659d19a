package dev.joingen.support.operator;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.state.log.Timeline;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** Values that are taken once each, in the order of their times and then of their arrival. It serves for timers, and for work that waits. */
public final class DueQueue<K, T> {
    private static final int TAKEN_BETWEEN_EXPIRIES = 1 << 13;

    /** A mark there says that the entry has been taken. */
    private final Timeline<K, Stamped<T>> log;

    private long expiredThrough = Long.MIN_VALUE;
    private int taken;

    /** Opens the queue, with the entries that the operator's keyed state has under this name. */
    public DueQueue(SelfKeyedOperator<?> operator, String name, TypeSerializer<T> values) throws Exception {
        log = operator.checkpointed(Timeline.open(operator, name, new Stamped.Serializer<>(values), operator.blocks()));
    }

    /** The time must be after all that {@link #next} has reached. */
    public void add(K key, long time, @Nullable T value) throws Exception {
        if (time <= expiredThrough) {
            throw new IllegalStateException(
                    "an entry for " + time + " is added to a queue that has reached " + expiredThrough);
        }
        log.add(key, new Stamped<>(time, value), false);
    }

    /** Takes the next entry, and returns whether there is one up to and including the time. */
    public boolean next(long through) throws Exception {
        if (taken > TAKEN_BETWEEN_EXPIRIES) {
            expire(time() - 1);
            taken = 1;
        }
        // The log closes a stretch to reach each entry that is due when it is added, so it first finishes the current
        // time.
        if ((taken > 0 && log.advance(time())) || log.advance(through)) {
            log.markMatched();
            taken++;
            return true;
        }
        expire(through);
        taken = 0;
        return false;
    }

    private void expire(long through) throws Exception {
        expiredThrough = Math.max(expiredThrough, through);
        log.expire(through, null);
    }

    public K key() {
        return log.key();
    }

    public long time() {
        return log.row().time();
    }

    public T value() {
        return requireNonNull(log.row().row());
    }

    /** How many entries it holds. The last few thousand that were taken may be among them. */
    public long size() {
        return log.heldRows();
    }
}
