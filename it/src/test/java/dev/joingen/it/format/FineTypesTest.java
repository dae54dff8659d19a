package dev.joingen.it.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.it.fixture.AllTypes;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Postgres;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Times of day, and timestamps with 6 and 9 digits, in expressions, in files and in a database. */
class FineTypesTest {
    private static final String FIELDS = "id: int, opens: time, us: timestamp(6), ns: timestamp(9)";
    private static final String ROW =
            "{\"id\":1,\"opens\":\"09:30:00.25\",\"us\":\"1969-12-31T23:59:59.250300Z\",\"ns\":\"2026-07-01T22:30:00.000000007Z\"}";

    @TempDir
    Path dir;

    @Test
    void expressionsKeepTheDigitsAndGoByTheZone() throws Exception {
        Map<String, String> expected = new LinkedHashMap<>();
        expected.put("CAST(ns AS STRING)", "2026-07-02 00:30:00.000000007");
        expected.put("CAST(CAST(ns AS TIMESTAMP(6)) AS STRING)", "2026-07-02 00:30:00.000000");
        expected.put("CAST(us AS TIMESTAMP)", "1969-12-31T23:59:59.250Z");
        expected.put("CAST('2026-01-01 01:00:00.1234567' AS TIMESTAMP(6))", "2026-01-01T00:00:00.123456Z");
        expected.put("TRY_CAST('soon' AS TIMESTAMP(9))", "null");
        expected.put("us + INTERVAL '1' SECOND", "1970-01-01T00:00:00.250300Z");
        expected.put("TIMESTAMPADD(MINUTE, id, ns)", "2026-07-01T22:31:00.000000007Z");
        expected.put("ns + INTERVAL '6' MONTH", "2027-01-01T23:30:00.000000007Z");
        expected.put("us > '1970-01-01 00:59:59.250299' AND us < '1970-01-01 00:59:59.251'", "true");
        expected.put("LEAST(us, ns)", "1969-12-31T23:59:59.250300Z");
        expected.put("DATE_FORMAT(us, 'ss.SSSSSS')", "59.250300");
        expected.put("FLOOR(ns TO DAY)", "2026-07-01T22:00:00Z");
        expected.put("CAST(ns AS TIME)", "00:30:00");
        expected.put("opens BETWEEN TIME '09:30:00' AND '09:30:00.25'", "true");
        expected.put("HOUR(opens) * 60 + MINUTE(opens)", "570");
        expected.put("CAST(opens AS STRING)", "09:30:00.25");
        expected.put("COALESCE(TRY_CAST('noon' AS TIME), CAST('12:00' AS TIME))", "12:00:00");
        List<String> expressions = List.copyOf(expected.keySet());
        String select = IntStream.range(0, expressions.size())
                .mapToObj(i -> "    - \"%s AS c%d\"\n".formatted(expressions.get(i), i))
                .collect(joining());
        Build.compile(Map.of(
                "FineExpressions",
                "zone: Europe/Paris\ninputs: {rows: {fields: {%s}, source: %s}}\noutput:\n  from: rows\n  sink: {file: '${dir}/rows', zone: UTC}\n  select:\n%s"
                        .formatted(FIELDS, AllTypes.FROM_JSON, select)));
        AllTypes.write(dir, List.of(ROW));
        Jobs.run("FineExpressions", dir);
        assertThat(Jobs.rows(dir.resolve("rows")))
                .singleElement()
                .satisfies(row -> assertThat(row).map(JsonNode::asText).containsExactlyElementsOf(expected.values()));
    }

    @Test
    void theyComeBackFromAvroAndPostgres(@TempDir Path home) throws Exception {
        String table = "{jdbc: '${db}', table: fine, user: tester, password: '${password}'}";
        Build.compile(Map.of(
                "FineToAvro", AllTypes.spec(FIELDS, AllTypes.FROM_JSON, "{file: '${dir}/rows.avro'}"),
                "FineToTable", AllTypes.spec(FIELDS, "{file: '${dir}/rows.avro'}", table),
                "FineFromTable", """
        inputs:
          rows: {fields: {%s}, source: %s}
          stored: {fields: {%1$s}, source: %3$s}
        join: {left: rows, right: stored, keys: [opens, us], lookup: {}}
        output: {select: [stored.*], sink: %4$s}
        """.formatted(FIELDS, AllTypes.FROM_JSON, table, AllTypes.TO_JSON)));
        AllTypes.write(dir, List.of(ROW));
        try (Postgres postgres = new Postgres(home)) {
            postgres.database().execute("CREATE TABLE fine (id int, opens time, us timestamptz, ns timestamp)");
            for (String job : List.of("FineToAvro", "FineToTable", "FineFromTable")) {
                Jobs.run(job, dir, "--param=db=" + postgres.url(), "--param=password=" + Postgres.PASSWORD);
            }
        }
        // PostgreSQL keeps microseconds.
        assertThat(Jobs.lines(dir.resolve("rows"))).containsExactly(ROW.replace(".000000007", ""));
    }
}
