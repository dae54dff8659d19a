package dev.joingen.benchmark.datastream;

import dev.joingen.benchmark.Checksum;
import dev.joingen.benchmark.Event;
import dev.joingen.benchmark.Scenario;
import dev.joingen.benchmark.Sides;
import dev.joingen.benchmark.generated.support.flink.Wiring;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.AsyncDataStream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.util.Collector;

/** Wires each scenario. */
public final class HandWritten {
    private HandWritten() {}

    public static void wire(Scenario scenario, DataStream<Event> events) {
        boolean notes = scenario == Scenario.INTERVAL_LARGE;
        DataStream<Item> left = Sides.of(events, true, event -> Item.of(event, notes), Item.TYPE);
        if (scenario == Scenario.LOOKUP_JDBC) {
            Checksum.sink(
                    AsyncDataStream.unorderedWait(left, new Lookup(), 1, TimeUnit.MINUTES, 1_000)
                            .returns(Pair.TYPE),
                    Pair::hash);
            return;
        }
        DataStream<Item> right = Sides.of(events, false, event -> Item.of(event, notes), Item.TYPE);
        if (scenario.joinsTables()) {
            left = left.keyBy(item -> item.id, Types.LONG).process(new Unbounded.Moves(), Item.TYPE);
        }
        KeyedStream<Item, Long> both = Wiring.union(left, right).keyBy(item -> item.key, Types.LONG);
        Duration five = Duration.ofSeconds(5);
        DataStream<Pair> pairs = switch (scenario) {
            case TUMBLING_LEFT ->
                both.window(TumblingEventTimeWindows.of(five)).process(new WindowPairs(true, false), Pair.TYPE);
            case SLIDING_INNER ->
                both.window(SlidingEventTimeWindows.of(five, Duration.ofMillis(500)))
                        .process(new WindowPairs(false, false), Pair.TYPE);
            case SESSION_FULL ->
                both.window(EventTimeSessionWindows.withGap(Duration.ofSeconds(1)))
                        .process(new WindowPairs(true, true), Pair.TYPE);
            case INTERVAL_LEFT -> both.process(new SparseInterval(0, 5_000), Pair.TYPE);
            case INTERVAL_HOT -> both.process(new BucketedInterval(10), Pair.TYPE);
            case HOUR_ANY_AGE, HOUR_FEW_MATCHES, HOUR_TWENTY_PARTNERS ->
                both.process(new SparseInterval(0, 3_600_000), Pair.TYPE);
            case HOUR_WINDOW ->
                both.window(TumblingEventTimeWindows.of(Duration.ofHours(1)))
                        .process(new WindowPairs(true, false), Pair.TYPE);
            case INTERVAL_LONG, RESCALED -> both.process(new SparseInterval(0, 100_000), Pair.TYPE);
            case INTERVAL_LARGE -> both.process(new SparseInterval(-200_000, 200_000), Pair.TYPE);
            case TEMPORAL_LEFT -> both.process(new Temporal(), Pair.TYPE);
            case UNBOUNDED_LEFT, TEN_MILLION -> both.process(new Unbounded(), Pair.TYPE);

            case JOIN_AGGREGATE,
                    JOIN_OVER,
                    STAR_TEN,
                    NEXMARK_Q3,
                    NEXMARK_Q8,
                    NEXMARK_Q9,
                    NEXMARK_Q20,
                    NEXMARK_Q23,
                    KAFKA_SHORT,
                    KAFKA_LONG,
                    WIDE_LOAD,
                    WIDE_LIVE -> throw new IllegalArgumentException(scenario + " is not written by hand here");
            case LOOKUP_JDBC -> throw new IllegalStateException("wired above");
        };
        Checksum.sink(pairs, Pair::hash);
    }

    /** What {@code coGroup} does, without its wrapper around each row. */
    private static final class WindowPairs extends ProcessWindowFunction<Item, Pair, Long, TimeWindow> {
        private static final long serialVersionUID = 1L;

        private final boolean keepsLeft;
        private final boolean keepsRight;

        WindowPairs(boolean keepsLeft, boolean keepsRight) {
            this.keepsLeft = keepsLeft;
            this.keepsRight = keepsRight;
        }

        @Override
        public void process(Long key, Context context, Iterable<Item> rows, Collector<Pair> out) {
            List<Item> lefts = new ArrayList<>();
            List<Item> rights = new ArrayList<>();
            rows.forEach(row -> (row.left ? lefts : rights).add(row));
            long end = context.window().getEnd();
            for (Item left : lefts) {
                rights.forEach(right -> out.collect(Pair.of(left, right, end)));
                if (keepsLeft && rights.isEmpty()) {
                    out.collect(Pair.of(left, null, end));
                }
            }
            if (keepsRight && lefts.isEmpty()) {
                rights.forEach(right -> out.collect(Pair.of(null, right, end)));
            }
        }
    }
}
