package dev.joingen.benchmark;

import dev.joingen.benchmark.nexmark.NexmarkQueries;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.flink.api.common.functions.FilterFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.function.SerializableFunction;

/** The variant {@code sql}. Rows go in and out in the planner's own form, and mini-batches are on where they apply. */
public final class Queries {
    private static final String COLUMNS = "l.id, l.note, r.id, r.amount";
    private static final DataType ROW = DataTypes.ROW(
            DataTypes.FIELD("k", DataTypes.BIGINT().notNull()),
            DataTypes.FIELD("id", DataTypes.BIGINT().notNull()),
            DataTypes.FIELD("amount", DataTypes.INT()),
            DataTypes.FIELD("note", DataTypes.STRING()));

    private final DataStream<Event> events;
    private final StreamTableEnvironment tables;

    private final Variant variant;

    Queries(DataStream<Event> events, Variant variant) {
        this.events = events;
        this.variant = variant;
        this.tables = StreamTableEnvironment.create(events.getExecutionEnvironment());
        tables.getConfig().setLocalTimeZone(ZoneOffset.UTC);
    }

    void wire(Scenario scenario) {
        switch (scenario) {
            case TUMBLING_LEFT -> windows("LEFT", "TUMBLE(TABLE %s, DESCRIPTOR(t), INTERVAL '5' SECOND)");
            case SLIDING_INNER ->
                windows("INNER", "HOP(TABLE %s, DESCRIPTOR(t), INTERVAL '0.5' SECOND, INTERVAL '5' SECOND)");
            case INTERVAL_LEFT -> interval("", "l.t AND l.t + INTERVAL '5' SECOND");
            case INTERVAL_HOT -> interval("", "l.t AND l.t + INTERVAL '0.01' SECOND");
            case INTERVAL_LONG -> interval("", "l.t AND l.t + INTERVAL '1:40' MINUTE TO SECOND");
            case INTERVAL_LARGE ->
                interval(
                        ", r.note",
                        "l.t - INTERVAL '3:20' MINUTE TO SECOND AND l.t + INTERVAL '3:20' MINUTE TO SECOND");
            case TEMPORAL_LEFT -> temporal();
            case UNBOUNDED_LEFT -> unbounded();
            case LOOKUP_JDBC -> lookup();
            case STAR_TEN -> {
                tune();
                Star.query(events, tables);
            }
            case JOIN_OVER -> framesOfPairs();
            case NEXMARK_Q3, NEXMARK_Q8, NEXMARK_Q20, NEXMARK_Q23 -> NexmarkQueries.wire(scenario, this);
            case KAFKA_SHORT, KAFKA_LONG, WIDE_LOAD, WIDE_LIVE ->
                throw new IllegalArgumentException(scenario + " is a whole job");
            case JOIN_AGGREGATE -> windowsOfPairs();
            case NEXMARK_Q9 -> winningBids();
            case HOUR_ANY_AGE, HOUR_FEW_MATCHES, HOUR_TWENTY_PARTNERS, HOUR_WINDOW, TEN_MILLION, RESCALED ->
                throw new IllegalArgumentException(scenario + " is not run in SQL");
            case SESSION_FULL -> throw new IllegalArgumentException("SQL has no sessions of two inputs");
        }
    }

    private void windows(String type, String window) {
        timedTables();
        run(
                "SELECT %s, l.window_end FROM (SELECT * FROM TABLE(%s)) l %s JOIN (SELECT * FROM TABLE(%s)) r ON l.k = r.k AND l.window_start = r.window_start AND l.window_end = r.window_end"
                        .formatted(COLUMNS, window.formatted("l"), type, window.formatted("r")),
                row -> hash(row, row.getTimestamp(4, 3).getMillisecond()));
    }

    private void interval(String more, String between) {
        timedTables();
        run(
                "SELECT " + COLUMNS + more + " FROM l LEFT JOIN r ON l.k = r.k AND r.t BETWEEN " + between,
                row -> hash(
                        row,
                        row.getArity() == 4 || row.isNullAt(4)
                                ? 0
                                : row.getString(4).toString().hashCode()));
    }

    private void temporal() {
        table("l", timed());
        table("r", timed().primaryKey("k"));
        run(
                "SELECT " + COLUMNS + " FROM l LEFT JOIN r FOR SYSTEM_TIME AS OF l.t AS r ON l.k = r.k",
                row -> hash(row, 0));
    }

    private void lookup() {
        table("l", Schema.newBuilder().columnByExpression("now", "PROCTIME()"));
        tables.executeSql("""
                CREATE TABLE r (k BIGINT, id BIGINT, amount INT) WITH (
                  'connector' = 'jdbc', 'url' = '%s', 'table-name' = 'dimension', 'lookup.cache' = 'PARTIAL',
                  'lookup.partial-cache.max-rows' = '%d', 'lookup.partial-cache.expire-after-write' = '%d s', 'lookup.partial-cache.cache-missing-key' = 'false')
                """.formatted(Dimension.url(), Dimension.CACHE_ROWS, Dimension.CACHE_TTL.toSeconds()));
        run(
                "SELECT " + COLUMNS + " FROM l LEFT JOIN r FOR SYSTEM_TIME AS OF l.`now` AS r ON l.k = r.k",
                row -> hash(row, 0));
    }

    private void windowsOfPairs() {
        tune();
        timedTables();
        tables.createTemporaryView(
                "pairs",
                tables.sqlQuery(
                        "SELECT MOD(l.amount, 1000) AS campaign, r.amount, l.t FROM l JOIN r ON l.k = r.k AND r.t BETWEEN l.t AND l.t + INTERVAL '5' SECOND"));
        run(
                "SELECT campaign, window_end, COUNT(*), SUM(amount), MAX(amount) FROM TABLE(TUMBLE(TABLE pairs, DESCRIPTOR(t), INTERVAL '5' SECOND)) GROUP BY campaign, window_start, window_end",
                row -> Checksum.ofGroup(
                        row.getInt(0),
                        row.getTimestamp(1, 3).getMillisecond(),
                        row.getLong(2),
                        row.getInt(3),
                        row.getInt(4)));
    }

    private void framesOfPairs() {
        timedTables();
        run("""
    SELECT id, COUNT(*) OVER frame, SUM(amount) OVER frame, MAX(amount) OVER frame FROM
      (SELECT l.id, MOD(l.amount, 1000) AS campaign, r.amount, l.t FROM l JOIN r ON l.k = r.k AND r.t BETWEEN l.t AND l.t + INTERVAL '5' SECOND)
    WINDOW frame AS (PARTITION BY campaign ORDER BY t RANGE INTERVAL '5' SECOND PRECEDING)
    """, row -> Checksum.of(row.getLong(0), null, row.getLong(1), row.getInt(2), row.getInt(3)));
    }

    /** Nexmark's query 9, with a constant in place of each auction's end, so that Flink too can use an interval join. */
    private void winningBids() {
        tune();
        tables.getConfig().set("table.exec.state.ttl", "1 d");
        timedTables();
        runChangelog("""
        SELECT id, note, r_id, amount
        FROM (SELECT l.id, l.note, r.id AS r_id, r.amount, ROW_NUMBER() OVER (PARTITION BY l.id ORDER BY r.amount DESC, r.id) AS place
              FROM l JOIN r ON l.k = r.k AND r.t BETWEEN l.t AND l.t + INTERVAL '10' SECOND)
        WHERE place = 1
        """);
    }

    /** Turns mini-batches on, or else the MultiJoin operator, which has none. */
    public void tune() {
        tune(tables, variant);
    }

    public static void tune(StreamTableEnvironment tables, Variant variant) {
        if (variant == Variant.MULTIJOIN) {
            tables.getConfig().set("table.optimizer.multi-join.enabled", "true");
            return;
        }
        tables.getConfig()
                .set("table.exec.mini-batch.enabled", "true")
                .set("table.exec.mini-batch.allow-latency", "1 s")
                .set("table.exec.mini-batch.size", "5000")
                .set("table.optimizer.agg-phase-strategy", "TWO_PHASE");
    }

    private void unbounded() {
        tune();
        for (String name : List.of("l", "r")) {
            DataStream<Row> changes = Sides.of(
                    events,
                    name.equals("l"),
                    event -> Row.ofKind(
                            event.deleted() ? RowKind.DELETE : RowKind.UPDATE_AFTER,
                            event.key(),
                            event.id(),
                            event.amount(),
                            event.note()),
                    ExternalTypeInfo.of(ROW));
            tables.createTemporaryView(
                    name,
                    tables.fromChangelogStream(
                            changes,
                            Schema.newBuilder()
                                    .primaryKey(name.equals("l") ? "id" : "k")
                                    .build(),
                            ChangelogMode.upsert()));
        }
        runChangelog("SELECT " + COLUMNS + " FROM l LEFT JOIN r ON l.k = r.k");
    }

    /** Flink takes and gives a changelog only as {@code Row}. */
    private void runChangelog(String query) {
        Checksum.sink(
                tables.toChangelogStream(tables.sqlQuery(query)),
                row -> (row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER ? 1 : -1)
                        * Checksum.of(row.getFieldAs(0), row.getFieldAs(1), row.getFieldAs(2), row.getFieldAs(3), 0));
    }

    private void timedTables() {
        table("l", timed());
        table("r", timed());
    }

    public static Schema.Builder timed() {
        return Schema.newBuilder()
                .columnByMetadata("t", DataTypes.TIMESTAMP_LTZ(3), "rowtime")
                .watermark("t", "SOURCE_WATERMARK()");
    }

    private void table(String name, Schema.Builder schema) {
        table(
                name,
                "k BIGINT NOT NULL, id BIGINT NOT NULL, amount INT, note STRING",
                event ->
                        GenericRowData.of(event.key(), event.id(), event.amount(), StringData.fromString(event.note())),
                schema);
    }

    /** The name is l or r. */
    public void table(String name, String columns, SerializableFunction<Event, RowData> row, Schema.Builder schema) {
        table(name, columns, event -> event.left() == name.equals("l"), row, schema);
    }

    public void table(
            String name,
            String columns,
            FilterFunction<Event> test,
            SerializableFunction<Event, RowData> row,
            Schema.Builder schema) {
        LogicalType type =
                LogicalTypeParser.parse("ROW<" + columns + ">", getClass().getClassLoader());
        tables.createTemporaryView(
                name, Sides.where(events, test, row, InternalTypeInfo.<RowData>of(type)), schema.build());
    }

    public void run(String query, Checksum.Hash<RowData> hash) {
        Table result = tables.sqlQuery(query);
        Checksum.sink(
                tables.<RowData>toDataStream(
                        result,
                        DataTypeUtils.toInternalDataType(
                                result.getResolvedSchema().toSourceRowDataType())),
                hash);
    }

    private static long hash(RowData row, long more) {
        boolean matched = !row.isNullAt(2);
        return Checksum.of(
                row.getLong(0),
                row.getString(1).toString(),
                matched ? row.getLong(2) : null,
                matched ? row.getInt(3) : null,
                more);
    }
}
