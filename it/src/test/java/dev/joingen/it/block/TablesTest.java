package dev.joingen.it.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CollectionUtil;
import org.junit.jupiter.api.Test;

/** A join's inputs from tables, and its results as tables. */
class TablesTest {
    private static final String SPEC = """
    inputs:
      a:
        fields: {id: long not null, parts: 'array<row<name string, code bytes>>', counts: 'map<string,array<int>>', day: date, t: timestamp}
        time: {field: t, delay: 1s}
      b: {fields: {id: long, price: 'decimal(5,2)'}, primary_key: [id]}
    outputs:
      plain: {from: windowed}
      totals: {from: b, group: {ttl: forever}, select: [SUM(price) AS total]}
    views:
      windowed: {from: a, select: [id, parts, counts, day], top: {by: [id], order: [day], window: {type: tumbling, size: 1s}}}
    """;

    private static Object call(String className, String name, Object... arguments) throws Exception {
        return Stream.of(Class.forName(Build.PACKAGE + "." + className).getMethods())
                .filter(method -> method.getName().equals(name) && method.getParameterCount() == arguments.length)
                .findFirst()
                .orElseThrow()
                .invoke(null, arguments);
    }

    @Test
    void columnsHaveNamesRowsHaveATimeAttributeAndChangesAreApplied() throws Exception {
        Build.compile(Map.of("Bridged", SPEC));
        StreamTableEnvironment tables =
                StreamTableEnvironment.create(StreamExecutionEnvironment.createLocalEnvironment(1));
        tables.getConfig().setLocalTimeZone(ZoneOffset.UTC);
        Table a = tables.sqlQuery("""
      SELECT TO_TIMESTAMP_LTZ(id * 1000, 3) AS t, id, 'unused' AS other, ARRAY[ROW('p', x'01')] AS parts, MAP['m', ARRAY[id, NULL]] AS counts, DATE '2026-01-31' AS `day`
      FROM (VALUES (1), (2), (61)) AS ids(id)
      """);
        Table b = tables.sqlQuery(
                "SELECT id, SUM(price) AS price FROM (VALUES (1, 1.50), (1, 2.00), (2, 4.00)) AS prices(id, price) GROUP BY id");
        Object joined = call(
                "BridgedJoin", "join", call("BridgedTables", "a", tables, a), call("BridgedTables", "b", tables, b));
        tables.createTemporaryView("plain", (Table) call("BridgedTables", "plain", tables, joined));

        Table minutes = tables.sqlQuery(
                "SELECT COUNT(*), MAX(parts[1].name), SUM(counts['m'][1]), MAX(`day`) FROM TABLE(TUMBLE(TABLE plain, DESCRIPTOR(rowtime), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end");
        assertThat(CollectionUtil.iteratorToList(minutes.execute().collect()))
                .extracting(Row::toString)
                .containsExactly("+I[2, p, 3, 2026-01-31]", "+I[1, p, 61, 2026-01-31]");

        Table totals = (Table) call("BridgedTables", "totals", tables, joined);
        List<Object> applied = new ArrayList<>();
        for (Row row : CollectionUtil.iteratorToList(totals.execute().collect())) {
            assertThat(
                            row.getKind().shortString().startsWith("+")
                                    ? applied.add(row.getField("total"))
                                    : applied.remove(row.getField("total")))
                    .isTrue();
        }
        assertThat(applied).containsExactly(new BigDecimal("7.50"));
    }
}
