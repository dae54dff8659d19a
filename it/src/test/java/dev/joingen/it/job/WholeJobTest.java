package dev.joingen.it.job;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.draft.Draft;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What real jobs add to a join: computed fields, functions, several outputs, one source for two inputs, and very wide rows. */
public class WholeJobTest {
    @TempDir
    Path dir;

    public static String kind(@Nullable Long value) {
        return "boxed " + value;
    }

    public static String kind(@Nullable String value) {
        return "text " + value;
    }

    public static int twice(int value) {
        return Math.multiplyExact(2, value);
    }

    public static BigDecimal third(BigDecimal value) {
        return value.divide(BigDecimal.valueOf(3), MathContext.DECIMAL128);
    }

    public static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    @Test
    void oneSourceFeedsBothSidesAndEachOutputGetsItsRows() throws Throwable {
        Build.compile(Map.of("Whole", """
                functions: {kind: %1$s#kind, twice: %1$s#twice, third: %1$s#third, words: %1$s#words}
                inputs:
                  starts: &events
                    fields:
                      id: {expr: "CAST(words(event)[2] AS INT)"}
                      event: string
                      n: int
                      day: date
                      at: {expr: CAST(day AS TIMESTAMP) + INTERVAL '1' HOUR}
                      sure: {expr: COALESCE(twice(n), 0) + id, type: long}
                      seen: timestamp
                    time: {field: seen}
                    filter: event LIKE 'start%%'
                    source: {file: '${dir}/events.csv'}
                  ends: {<<: *events, filter: event LIKE 'end%%'}
                join: {type: left, left: starts, right: ends, keys: [id], interval: {from: 0, to: 1h}, condition: twice(ends.id) > 0, strategy: sql}
                outputs:
                  done: {select: [starts.id, starts.sure, kind(ends.n) AS n, ROUND(third(ends.sure), 2) AS third], where: ends.id IS NOT NULL, sink: {file: '${dir}/done'}}
                  rows: {select: [starts.at, ends.sure, kind(ends.event) AS event], where: ends.id IS NULL, sink: {file: '${dir}/open'}}
                rejects: {file: '${dir}/rejects'}
                """.formatted(getClass().getName())));
        Files.writeString(dir.resolve("events.csv"), """
                event,n,day,seen
                start 1,5,2026-01-01,2026-01-01T10:00:00Z
                start 2,,2026-01-02,2026-01-01T10:00:00Z
                other 3,,,
                end 2,,,
                end 1,,,2026-01-01T10:30:00Z
                """);
        String summary = Jobs.standardError(() -> Jobs.run("Whole", dir));

        assertThat(Jobs.lines(dir.resolve("done")))
                .containsExactly("{\"id\":1,\"sure\":11,\"n\":\"boxed null\",\"third\":0.33}");
        assertThat(Jobs.lines(dir.resolve("open")))
                .containsExactly("{\"at\":\"2026-01-02T01:00:00Z\",\"sure\":null,\"event\":\"text null\"}");
        assertThat(Jobs.rows(dir.resolve("rejects")))
                .singleElement()
                .satisfies(reject -> assertThat(reject.get("at").asText()).endsWith("events.csv:5"));
        assertThat(summary)
                .containsPattern("starts +5 +1 ")
                .doesNotContainPattern("ends +5")
                .contains("2 written");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"native", "sql"})
    void threeHundredFieldsOnEachSideGoThrough(String strategy) throws Exception {
        List<String> types = List.of("long not null", "string", "decimal(9,1)", "double", "short");
        Build.compile(Map.of("Wide" + strategy, """
                inputs:
                  l: &wide {fields: {t: timestamp, %s}, time: {field: t}, source: {file: '${dir}/wide.csv'}}
                  r: *wide
                join: {left: l, right: r, keys: [f0], window: {type: tumbling, size: 1h}, strategy: %s}
                output: {select: [l.*, r.f1 || '!' AS last], sink: {file: '${dir}/rows'}}
                """.formatted(
                        IntStream.range(0, 300)
                                .mapToObj(i -> "f" + i + ": " + types.get(i % types.size()))
                                .collect(joining(", ")),
                        strategy)));
        Files.write(
                dir.resolve("wide.csv"),
                List.of(
                        IntStream.range(0, 300).mapToObj(i -> ",f" + i).collect(joining("", "t", "")),
                        IntStream.range(0, 300)
                                .mapToObj(i -> "," + i)
                                .collect(joining("", "2026-01-01T00:00:00Z", ""))));
        Jobs.run("Wide" + strategy, dir, "--conf=state.backend.type=rocksdb", "--conf=joingen.buffer-size=1kb");

        assertThat(Jobs.rows(dir.resolve("rows"))).singleElement().satisfies(row -> {
            assertThat(IntStream.range(0, 300)).allMatch(i -> row.get("f" + i).asInt() == i);
            assertThat(row.get("last").asText()).isEqualTo("1!");
        });
    }

    @Test
    void aDraftJoinsTwoFilesAsTheyWereSaved() throws Throwable {
        Files.write(dir.resolve("Orders 2026.csv"), """
                Orders in March;;;;\r
                Order No;Placed;Total (EUR);Zip;Items\r
                1001;13.03.2026 09:00;12,50;01067;1\r
                1002;13.03.2026 09:05;7,00;80331;NA\r
                1003;14.03.2026 10:00;1,25;80331;1\r
                """.getBytes(StandardCharsets.UTF_16));
        Files.writeString(dir.resolve("payments.jsonl"), """
                {"id": 1, "order": {"no": 1001}, "paidAt": 1773393000000, "tags": ["card"]}
                {"id": 2, "order": {"no": 1002}, "paidAt": 1773392760000, "tags": []}
                """);
        String spec = new Draft(dir.resolve("Orders 2026.csv"), dir.resolve("payments.jsonl"))
                .text(Path.of("").toAbsolutePath());
        assertThat(spec)
                .contains(
                        "keys: {order_no: order_no}  # guess",
                        "interval: {from: 0s, to: 10m}  # guess",
                        "zip: {type: string",
                        "nulls: [NA]");
        Build.compile(Map.of(
                "Drafted",
                spec + "output: {select: [total_eur, zip, items, paid_at, tags], sink: {file: '${dir}/rows'}}"));
        Jobs.run("Drafted", dir);

        assertThat(Jobs.lines(dir.resolve("rows")))
                .containsExactlyInAnyOrder(
                        "{\"total_eur\":12.50,\"zip\":\"01067\",\"items\":1,\"paid_at\":\"2026-03-13T09:10:00Z\",\"tags\":[\"card\"]}",
                        "{\"total_eur\":7.00,\"zip\":\"80331\",\"items\":null,\"paid_at\":\"2026-03-13T09:06:00Z\",\"tags\":[]}",
                        "{\"total_eur\":1.25,\"zip\":\"80331\",\"items\":1,\"paid_at\":null,\"tags\":null}");
    }

    @Test
    void neitherAFilteredRowNorADeletionFailsOnAComputedField() throws Exception {
        Build.compile(Map.of("Forgiving", """
        inputs:
          l:
            fields: {id: int, kind: string, code: string not null, n: {expr: CAST(code AS INT)}}
            primary_key: [id]
            filter: kind IS DISTINCT FROM 'other'
            source: {file: '${dir}/l.jsonl', format: debezium-json}
          r: {fields: {n: int}, source: {file: '${dir}/r.jsonl'}}
        join: {type: anti, left: l, right: r, keys: [n], unbounded: {ttl: 1d}}
        output: {select: [id, n], sink: {file: '${dir}/rows'}}
        """));
        Files.writeString(dir.resolve("r.jsonl"), "");
        Files.writeString(dir.resolve("l.jsonl"), """
        {"op": "c", "after": {"id": 1, "code": "7"}}
        {"op": "c", "after": {"id": 2, "kind": "other", "code": "text"}}
        {"op": "d", "before": {"id": 1}}
        """);
        Jobs.run("Forgiving", dir);
        assertThat(Jobs.lines(dir.resolve("rows")))
                .containsExactly("{\"_op\":\"+I\",\"id\":1,\"n\":7}", "{\"_op\":\"-D\",\"id\":1,\"n\":7}");
    }
}
