package dev.joingen.benchmark;

import java.io.Serializable;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** The sink: a sum of the results' hashes, which their order does not change. A retraction takes its row's off again. */
public final class Checksum {
    /** The subtasks add to it, in the JVM that reads it afterwards. */
    private static final LongAdder SUM = new LongAdder();

    private Checksum() {}

    /** A result's hash. */
    public interface Hash<T> extends Serializable {
        long of(T row);
    }

    public static <T> void sink(DataStream<T> rows, Hash<T> hash) {
        rows.flatMap((T row, Collector<Long> none) -> add(hash.of(row)), Types.LONG)
                .sinkTo(new DiscardingSink<>());
    }

    private static void add(long hash) {
        SUM.add(hash);
    }

    /** The sum since the last call. */
    static long take() {
        return SUM.sumThenReset();
    }

    /** It is 0 for a result of the warm-up. What a join has beside the two rows, such as its window's end, is {@code more}. */
    public static long of(
            @Nullable Long id, @Nullable String note, @Nullable Long rightId, @Nullable Integer amount, long more) {
        if ((id != null && id < 0) || (rightId != null && rightId < 0)) {
            return 0;
        }
        long left = Scenario.mix((id == null ? -1 : id) * 31 + Objects.hashCode(note));
        return Scenario.mix(
                left + (rightId == null ? -1 : rightId) * 65_599 + (amount == null ? -1 : amount) + more * 131);
    }

    /** For a result that has a key in place of an id, so that only its time tells the warm-up. */
    public static long ofWindow(long key, @Nullable String note, long end) {
        return end < Scenario.START - 60_000 ? 0 : of(key, note, null, null, end);
    }

    /** For a group's aggregates in one window. */
    public static long ofGroup(int key, long end, long count, int sum, int most) {
        return end < Scenario.START - 60_000 ? 0 : of((long) key, null, count, sum, end + 1_000_003L * most);
    }
}
