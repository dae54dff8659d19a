package dev.joingen.support.operator;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.state.log.CachedTable;
import java.util.function.ToLongFunction;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.BooleanSerializer;
import org.jspecify.annotations.Nullable;

/** The open windows of each key, by their ends. Each has a value, and fires once, when the watermark reaches its last millisecond. */
public final class WindowTimers<K, V> {
    private final CachedTable<K, V> values;
    private final DueQueue<K, Boolean> due;

    /** Emits a key's window, and returns how many rows that took. It may add later windows. */
    public interface Firing<K, V> {
        long fire(K key, long end, V value) throws Exception;
    }

    /** The budget is for decoded values, in bytes of heap. */
    public WindowTimers(
            SelfKeyedOperator<?> operator, TypeSerializer<V> serializer, ToLongFunction<V> footprint, long budget)
            throws Exception {
        values = operator.checkpointed(
                new CachedTable<>(operator, "windows", serializer, footprint, budget, operator.blocks()));
        due = new DueQueue<>(operator, "timers", BooleanSerializer.INSTANCE);
    }

    /** Null unless the window is open. A caller that changes the value must {@link #replace} it afterwards. */
    public @Nullable V get(K key, long end) throws Exception {
        values.trim();
        return values.get(key, end);
    }

    /** Whether the window is open, and its value is no longer decoded. */
    public boolean hasEvicted(K key, long end) throws Exception {
        values.trim();
        return values.hasEvicted(key, end);
    }

    /** Opens a window that is not open yet. */
    public void add(K key, long end, V value) throws Exception {
        values.put(key, end, value);
        due.add(key, end - 1, null);
    }

    public void replace(K key, long end, V value) throws Exception {
        values.put(key, end, value);
    }

    /** Fires the windows that are due, until they have had about so many rows. Returns whether that was all. */
    public boolean fire(long watermark, long mostRows, Firing<K, V> firing) throws Exception {
        for (long rows = 0; rows < mostRows; ) {
            if (!due.next(watermark)) {
                return true;
            }
            K key = due.key();
            long end = due.time() + 1;
            V value = requireNonNull(get(key, end));
            values.remove(key, end);
            rows += firing.fire(key, end, value);
        }
        return false;
    }

    public long size() {
        return values.size();
    }
}
