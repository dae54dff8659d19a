package dev.joingen.it.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.it.fixture.AllTypes;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Postgres;
import dev.joingen.it.fixture.RandomJoin;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Datetimes, and timestamps of any precision. The rows' 02:30 on 29 March 2026 is a time that Paris skips, so any detour through an instant shows. */
class DateTimeTest {
    private static final String FIELDS =
            "id: int, at: datetime, fine: datetime(6), whole: timestamp(0), part: 'row<at datetime(9)>'";
    private static final String ROW =
            "{\"id\":1,\"at\":\"2026-03-29T02:30:00\",\"fine\":\"1969-12-31T23:59:59.2503\",\"whole\":\"2026-07-01T22:30:05+02:00\",\"part\":{\"at\":\"2026-03-29T02:30:00.000000007\"}}";
    private static final String ZONE = "zone: Europe/Paris\n";

    @TempDir
    Path dir;

    @Test
    void expressionsGoByTheWallClockUntilTheyMeetAnInstant() throws Exception {
        Map<String, String> expected = new LinkedHashMap<>();
        expected.put("CAST(at AS STRING)", "2026-03-29 02:30:00.000");
        expected.put("at - INTERVAL '1' HOUR", "2026-03-29T01:30:00");
        expected.put("at + INTERVAL '11' MONTH", "2027-02-28T02:30:00");
        expected.put("TIMESTAMPADD(DAY, id, fine)", "1970-01-01T23:59:59.2503");
        expected.put("TIMESTAMPDIFF(MINUTE, DATE '2026-03-29', at + INTERVAL '2' HOUR)", "270");
        expected.put("TIMESTAMPDIFF(MONTH, fine, at)", "674");
        expected.put("HOUR(at)", "2");
        expected.put("FLOOR(at TO HOUR)", "2026-03-29T02:00:00");
        expected.put("DATE_FORMAT(at, 'HH:mm')", "02:30");
        expected.put("CAST(fine AS DATE)", "1969-12-31");
        expected.put("CAST(fine AS TIME)", "23:59:59.2503");
        expected.put("CAST(fine AS DATETIME(1))", "1969-12-31T23:59:59.2");
        expected.put("CAST(fine AS TIMESTAMP(2))", "1969-12-31T22:59:59.250Z");
        expected.put("CAST(whole AS DATETIME)", "2026-07-01T22:30:05");
        expected.put("TRY_CAST('2026-03-29 02:30:00.9' AS DATETIME(0))", "2026-03-29T02:30:00");
        expected.put("at = '2026-03-29 02:30:00' AND at < DATETIME '2026-03-29 03:00:00'", "true");
        expected.put("whole = DATETIME '2026-07-01 22:30:05'", "true");
        expected.put("GREATEST(at, fine)", "2026-03-29T02:30:00");
        expected.put("CAST(whole AS STRING)", "2026-07-01 22:30:05");
        expected.put("CAST(whole + INTERVAL '0.5' SECOND AS STRING)", "2026-07-01 22:30:05.500");
        expected.put("JSON_ARRAY(at, part)", "[\"2026-03-29T02:30:00\",{\"at\":\"2026-03-29T02:30:00.000000007\"}]");
        expected.put("ABS(TIMESTAMPDIFF(MINUTE, LOCALTIMESTAMP, CURRENT_TIMESTAMP)) IN (0, 59, 60)", "true");
        expected.put("TIMESTAMPDIFF(HOUR, CURRENT_DATE, LOCALTIMESTAMP) BETWEEN 0 AND 24", "true");
        List<String> expressions = List.copyOf(expected.keySet());
        String select = IntStream.range(0, expressions.size())
                .mapToObj(i -> "    - \"%s AS c%d\"\n".formatted(expressions.get(i), i))
                .collect(joining());
        Build.compile(Map.of(
                "DateTimeExpressions",
                ZONE
                        + "inputs: {rows: {fields: {%s}, source: %s}}\noutput:\n  from: rows\n  sink: {file: '${dir}/rows', zone: UTC}\n  select:\n%s"
                                .formatted(FIELDS, AllTypes.FROM_JSON, select)));
        AllTypes.write(dir, List.of(ROW.replace(":05+", ":05.9+")));
        Jobs.run("DateTimeExpressions", dir);
        assertThat(Jobs.rows(dir.resolve("rows")))
                .singleElement()
                .satisfies(row -> assertThat(row).map(JsonNode::asText).containsExactlyElementsOf(expected.values()));
    }

    @Test
    void theyComeBackFromCsvAvroAndPostgres(@TempDir Path home) throws Exception {
        String table = "{jdbc: '${db}', table: times, user: tester, password: '${password}'}";
        List<String> places = List.of(
                AllTypes.FROM_JSON, "{file: '${dir}/rows.csv'}", "{file: '${dir}/rows.avro'}", table, AllTypes.TO_JSON);
        Map<String, String> specs = new TreeMap<>();
        for (int i = 1; i < places.size(); i++) {
            specs.put("DateTimeHop" + i, ZONE + AllTypes.spec(FIELDS, places.get(i - 1), places.get(i)));
        }
        Build.compile(specs);
        AllTypes.write(dir, List.of(ROW));
        try (Postgres postgres = new Postgres(home)) {
            postgres.database()
                    .execute(
                            "CREATE TABLE times (id int, at timestamp, fine timestamptz, whole timestamptz, part text)");
            for (String job : specs.keySet()) {
                Jobs.run(job, dir, "--param=db=" + postgres.url(), "--param=password=" + Postgres.PASSWORD);
            }
            assertThat(postgres.database().query("SELECT at, fine AT TIME ZONE 'UTC' FROM times"))
                    .containsExactly("2026-03-29 02:30:00,1969-12-31 22:59:59.2503");
        }
        assertThat(Jobs.lines(dir.resolve("rows"))).containsExactly(ROW);
    }

    /** A day in Paris begins at 23:00 in UTC. */
    @ParameterizedTest
    @ValueSource(strings = {"native", "sql"})
    void aDateTimeIsAKeyAndAnEventTime(String strategy) throws Exception {
        String name = "DateTimeJoin" + strategy;
        Build.compile(Map.of(name, ZONE + """
                inputs:
                  l: &rows {fields: {day: datetime(0), at: datetime}, time: {field: at}, source: %s}
                  r: *rows
                views:
                  pairs:
                    join: {left: l, right: r, keys: [day], interval: {from: 1s, to: 1h}, strategy: %s}
                    select: [l.*]
                output:
                  from: pairs
                  group: {by: [day], window: {type: tumbling, size: 1d}}
                  select: [day, window_start, MAX(at) AS last]
                  sink: {file: '${dir}/rows', zone: UTC}
                """.formatted(AllTypes.FROM_JSON, strategy)));
        AllTypes.write(
                dir,
                Stream.of("01T23:40", "02T00:10", "02T00:50", "02T03:00")
                        .map("{\"day\":\"2026-01-01\",\"at\":\"2026-01-%s\"}"::formatted)
                        .toList());
        Jobs.run(name, dir);
        assertThat(Jobs.rows(dir.resolve("rows")).stream().map(RandomJoin::shown))
                .containsExactly(
                        "2026-01-01T00:00:00,2025-12-31T23:00:00Z,2026-01-01T23:40:00",
                        "2026-01-01T00:00:00,2026-01-01T23:00:00Z,2026-01-02T00:10:00");
    }
}
