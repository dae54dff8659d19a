package dev.joingen.benchmark;

import dev.joingen.benchmark.generated.DimensionTable;
import dev.joingen.benchmark.generated.IntervalHotJoin;
import dev.joingen.benchmark.generated.IntervalHotL;
import dev.joingen.benchmark.generated.IntervalHotR;
import dev.joingen.benchmark.generated.IntervalHourJoin;
import dev.joingen.benchmark.generated.IntervalHourL;
import dev.joingen.benchmark.generated.IntervalHourR;
import dev.joingen.benchmark.generated.IntervalLargeJoin;
import dev.joingen.benchmark.generated.IntervalLargeL;
import dev.joingen.benchmark.generated.IntervalLargeR;
import dev.joingen.benchmark.generated.IntervalLeftJoin;
import dev.joingen.benchmark.generated.IntervalLeftL;
import dev.joingen.benchmark.generated.IntervalLeftR;
import dev.joingen.benchmark.generated.IntervalLongJoin;
import dev.joingen.benchmark.generated.IntervalLongL;
import dev.joingen.benchmark.generated.IntervalLongR;
import dev.joingen.benchmark.generated.JoinAggregateJoin;
import dev.joingen.benchmark.generated.JoinAggregateL;
import dev.joingen.benchmark.generated.JoinAggregateR;
import dev.joingen.benchmark.generated.JoinOverJoin;
import dev.joingen.benchmark.generated.JoinOverL;
import dev.joingen.benchmark.generated.JoinOverR;
import dev.joingen.benchmark.generated.LookupJdbcJoin;
import dev.joingen.benchmark.generated.LookupJdbcL;
import dev.joingen.benchmark.generated.NexmarkQ9Join;
import dev.joingen.benchmark.generated.NexmarkQ9L;
import dev.joingen.benchmark.generated.NexmarkQ9R;
import dev.joingen.benchmark.generated.SessionFullJoin;
import dev.joingen.benchmark.generated.SessionFullL;
import dev.joingen.benchmark.generated.SessionFullR;
import dev.joingen.benchmark.generated.SlidingInnerJoin;
import dev.joingen.benchmark.generated.SlidingInnerL;
import dev.joingen.benchmark.generated.SlidingInnerR;
import dev.joingen.benchmark.generated.TemporalLeftJoin;
import dev.joingen.benchmark.generated.TemporalLeftL;
import dev.joingen.benchmark.generated.TemporalLeftR;
import dev.joingen.benchmark.generated.TumblingHourJoin;
import dev.joingen.benchmark.generated.TumblingHourL;
import dev.joingen.benchmark.generated.TumblingHourR;
import dev.joingen.benchmark.generated.TumblingLeftJoin;
import dev.joingen.benchmark.generated.TumblingLeftL;
import dev.joingen.benchmark.generated.TumblingLeftR;
import dev.joingen.benchmark.generated.UnboundedLeftJoin;
import dev.joingen.benchmark.generated.UnboundedLeftL;
import dev.joingen.benchmark.generated.UnboundedLeftR;
import dev.joingen.benchmark.generated.support.Change;
import dev.joingen.benchmark.generated.support.flink.Wiring;
import dev.joingen.benchmark.generated.support.join.JoinOptions;
import dev.joingen.benchmark.nexmark.NexmarkJobs;
import java.io.Serializable;
import java.time.Instant;
import java.util.Objects;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.types.RowKind;

/** The variants {@code native} and {@code floor}, on the classes that the plugin has made of {@code src/main/joins}. */
final class Generated {
    /** As in a generated job without a sink for late rows. */
    private static final JoinOptions OPTIONS = JoinOptions.defaults().withoutLateRows();

    private final DataStream<Event> events;

    /** A generated record's constructor. */
    private interface Maker<T> extends Serializable {
        T of(long key, long id, int amount, String note, Instant at);
    }

    private Generated(DataStream<Event> events) {
        this.events = events;
    }

    private <T> DataStream<T> left(Maker<T> maker, TypeInformation<T> type) {
        return Sides.of(events, true, event -> row(maker, event), type);
    }

    private <T> DataStream<T> right(Maker<T> maker, TypeInformation<T> type) {
        return Sides.of(events, false, event -> row(maker, event), type);
    }

    private <T> DataStream<Change<T>> changes(boolean left, Maker<T> maker, TypeInformation<T> type) {
        return Sides.of(
                events,
                left,
                event -> new Change<>(event.deleted() ? RowKind.DELETE : RowKind.INSERT, row(maker, event)),
                Change.typeOf(type));
    }

    private static <T> T row(Maker<T> maker, Event event) {
        return maker.of(event.key(), event.id(), event.amount(), event.note(), Instant.ofEpochMilli(event.time()));
    }

    static void floor(Scenario scenario, DataStream<Event> events) {
        Generated in = new Generated(events);
        DataStream<TumblingLeftL> rows = in.left(TumblingLeftL::new, TumblingLeftL.TYPE);
        if (scenario != Scenario.LOOKUP_JDBC) {
            rows = Wiring.union(rows, in.right(TumblingLeftL::new, TumblingLeftL.TYPE))
                    .keyBy(TumblingLeftL::k, Types.LONG);
        }
        Checksum.sink(rows, row -> Checksum.of(row.id(), row.note(), null, row.amount(), 0));
    }

    static void wire(Scenario scenario, DataStream<Event> events) {
        Generated in = new Generated(events);
        switch (scenario) {
            case TUMBLING_LEFT ->
                Checksum.sink(
                        TumblingLeftJoin.join(
                                        in.left(TumblingLeftL::new, TumblingLeftL.TYPE),
                                        in.right(TumblingLeftR::new, TumblingLeftR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(
                                row.id(),
                                row.note(),
                                row.rId(),
                                row.amount(),
                                row.windowEnd().toEpochMilli()));
            case SLIDING_INNER ->
                Checksum.sink(
                        SlidingInnerJoin.join(
                                        in.left(SlidingInnerL::new, SlidingInnerL.TYPE),
                                        in.right(SlidingInnerR::new, SlidingInnerR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(
                                row.id(),
                                row.note(),
                                row.rId(),
                                row.amount(),
                                row.windowEnd().toEpochMilli()));
            case SESSION_FULL ->
                Checksum.sink(
                        SessionFullJoin.join(
                                        in.left(SessionFullL::new, SessionFullL.TYPE),
                                        in.right(SessionFullR::new, SessionFullR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(
                                row.id(),
                                row.note(),
                                row.rId(),
                                row.amount(),
                                row.windowEnd().toEpochMilli()));
            case INTERVAL_LEFT ->
                Checksum.sink(
                        IntervalLeftJoin.join(
                                        in.left(IntervalLeftL::new, IntervalLeftL.TYPE),
                                        in.right(IntervalLeftR::new, IntervalLeftR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(row.id(), row.note(), row.rId(), row.amount(), 0));
            case INTERVAL_HOT ->
                Checksum.sink(
                        IntervalHotJoin.join(
                                        in.left(IntervalHotL::new, IntervalHotL.TYPE),
                                        in.right(IntervalHotR::new, IntervalHotR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(row.id(), row.note(), row.rId(), row.amount(), 0));
            case HOUR_WINDOW ->
                Checksum.sink(
                        TumblingHourJoin.join(
                                        in.left(TumblingHourL::new, TumblingHourL.TYPE),
                                        in.right(TumblingHourR::new, TumblingHourR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(
                                row.id(),
                                row.note(),
                                row.rId(),
                                row.amount(),
                                row.windowEnd().toEpochMilli()));
            case HOUR_ANY_AGE, HOUR_FEW_MATCHES, HOUR_TWENTY_PARTNERS ->
                Checksum.sink(
                        IntervalHourJoin.join(
                                        in.left(IntervalHourL::new, IntervalHourL.TYPE),
                                        in.right(IntervalHourR::new, IntervalHourR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(row.id(), row.note(), row.rId(), row.amount(), 0));
            case INTERVAL_LONG, RESCALED ->
                Checksum.sink(
                        IntervalLongJoin.join(
                                        in.left(IntervalLongL::new, IntervalLongL.TYPE),
                                        in.right(IntervalLongR::new, IntervalLongR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(row.id(), row.note(), row.rId(), row.amount(), 0));
            case INTERVAL_LARGE ->
                Checksum.sink(
                        IntervalLargeJoin.join(
                                        in.left(IntervalLargeL::new, IntervalLargeL.TYPE),
                                        in.right(IntervalLargeR::new, IntervalLargeR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(
                                row.id(), row.note(), row.rId(), row.amount(), Objects.hashCode(row.rNote())));
            case TEMPORAL_LEFT ->
                Checksum.sink(
                        TemporalLeftJoin.join(
                                        in.left(TemporalLeftL::new, TemporalLeftL.TYPE),
                                        in.right(TemporalLeftR::new, TemporalLeftR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(row.id(), row.note(), row.rId(), row.amount(), 0));
            case UNBOUNDED_LEFT, TEN_MILLION ->
                Checksum.sink(
                        UnboundedLeftJoin.join(
                                        in.changes(true, UnboundedLeftL::new, UnboundedLeftL.TYPE),
                                        in.changes(false, UnboundedLeftR::new, UnboundedLeftR.TYPE),
                                        OPTIONS)
                                .rows(),
                        change -> (change.adds() ? 1 : -1)
                                * Checksum.of(
                                        change.row().id(),
                                        change.row().note(),
                                        change.row().rId(),
                                        change.row().amount(),
                                        0));
            case LOOKUP_JDBC ->
                Checksum.sink(
                        LookupJdbcJoin.join(
                                        in.left(LookupJdbcL::new, LookupJdbcL.TYPE),
                                        DimensionTable.at(Dimension.url()),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(row.id(), row.note(), row.rId(), row.amount(), 0));
            case JOIN_AGGREGATE ->
                Checksum.sink(
                        JoinAggregateJoin.join(
                                        in.left(JoinAggregateL::new, JoinAggregateL.TYPE),
                                        in.right(JoinAggregateR::new, JoinAggregateR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.ofGroup(
                                row.campaign(), row.windowEnd().toEpochMilli(), row.pairs(), row.total(), row.most()));
            case NEXMARK_Q9 ->
                Checksum.sink(
                        NexmarkQ9Join.join(
                                        in.left(NexmarkQ9L::new, NexmarkQ9L.TYPE),
                                        in.right(NexmarkQ9R::new, NexmarkQ9R.TYPE),
                                        OPTIONS)
                                .rows(),
                        change -> (change.adds() ? 1 : -1)
                                * Checksum.of(
                                        change.row().id(),
                                        change.row().note(),
                                        change.row().rId(),
                                        change.row().amount(),
                                        0));
            case JOIN_OVER ->
                Checksum.sink(
                        JoinOverJoin.join(
                                        in.left(JoinOverL::new, JoinOverL.TYPE),
                                        in.right(JoinOverR::new, JoinOverR.TYPE),
                                        OPTIONS)
                                .rows(),
                        row -> Checksum.of(row.id(), null, row.pairs(), row.total(), row.most()));
            case STAR_TEN -> Star.wire(events, OPTIONS);
            case NEXMARK_Q3, NEXMARK_Q8, NEXMARK_Q20, NEXMARK_Q23 -> NexmarkJobs.wire(scenario, events, OPTIONS);
            case KAFKA_SHORT, KAFKA_LONG, WIDE_LOAD, WIDE_LIVE ->
                throw new IllegalArgumentException(scenario + " is a whole job");
        }
    }
}
