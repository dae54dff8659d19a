package dev.joingen.it.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Changelog;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.LocalCluster;
import dev.joingen.it.fixture.Release;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the random frames do not reach: large ones, a ttl, ties, and the aggregates that H2 lacks. */
class OverTest {
    private static final String INPUT =
            "{fields: {k: string, v: double, t: {type: timestamp, format: epoch-millis}}, time: {field: t}, source: %s}";

    @TempDir
    Path dir;

    private static String spec(String block) {
        return "inputs: {l: %s}\noutput:\n  from: l\n  sink: {file: '${dir}/rows'}\n"
                        .formatted(INPUT.formatted("{file: '${dir}/l.jsonl'}"))
                + block.indent(2);
    }

    private List<String> run(String name, String block, Stream<String> rows, String... flags) throws Exception {
        Build.compile(Map.of(name, spec(block)));
        Files.write(dir.resolve("l.jsonl"), rows.toList());
        Jobs.run(name, dir, flags);
        return Changelog.applied(Jobs.rows(dir.resolve("rows")));
    }

    private static String row(double value, long time) {
        return "{\"k\":\"a\",\"v\":%s,\"t\":%d}".formatted(value, time);
    }

    /** The values fall, so each row that leaves takes the greatest with it, and they outgrow the buffer. */
    @Test
    void aFrameMayBeLargerThanItsBuffer() throws Exception {
        List<String> rows = run(
                "OverLarge",
                "over: {by: [k], range: 3s}\nselect: [CAST(MAX(v) - v AS INT) AS fall, COUNT(DISTINCT v) AS kinds]",
                IntStream.range(0, 8_000).mapToObj(i -> row(-i, i)),
                "--conf=joingen.buffer-size=64kb");
        assertThat(rows)
                .isEqualTo(IntStream.range(0, 8_000)
                        .map(i -> Math.min(i, 3_000))
                        .mapToObj(fall -> fall + "," + (fall + 1))
                        .toList());
    }

    @Test
    void tiesGoByArrivalAtAnyParallelism() throws Exception {
        List<String> rows = run(
                "OverTies",
                "over: {by: [k], rows: 2, ttl: forever}\nselect: [CAST(v - FIRST_VALUE(v) AS INT) AS step, CAST(ROW_NUMBER() - v AS INT) AS ahead]",
                IntStream.range(0, 500).mapToObj(i -> row(i, i / 100)),
                "--parallelism",
                "3");
        assertThat(rows).hasSize(500).containsOnlyOnce("0,1").containsOnly("0,1", "1,1");
    }

    /** The sum of the squares alone would lose all of this spread. */
    @Test
    void aSpreadIsExactBesideLargeValues() throws Exception {
        List<String> rows = run(
                "OverSpread", """
                over: {rows: 3, ttl: forever}
                select: [VAR_SAMP(v) a, STDDEV_POP(v) = 0 b, "JSON_ARRAYAGG(JSON_OBJECT('v' VALUE CAST(v - 1e12 AS INT)) ORDER BY t DESC) c"]
                """, Stream.of(row(1e12 + 1, 1), row(1e12 + 3, 2), row(1e12 + 5, 3), row(1e12 + 1, 4)));
        assertThat(rows)
                .containsExactly(
                        "null,true,[{\"v\":1}]",
                        "2.0,false,[{\"v\":3},{\"v\":1}]",
                        "4.0,false,[{\"v\":5},{\"v\":3},{\"v\":1}]",
                        "4.0,false,[{\"v\":1},{\"v\":5},{\"v\":3}]");
    }

    @Test
    void aGroupStartsAnewAfterItsTtl() throws Exception {
        String source = "{file: '${dir}/%s', watch: 50ms}";
        Release release = Release.of(
                """
                inputs: {l: %s, r: %s}
                output: {union: [l, r], over: {by: [k], ttl: 1s}, select: [COUNT(*) a, ROW_NUMBER() b, LAG(v) IS NULL c]}
                rejects: print
                job: {checkpoints: {dir: '${dir}/checkpoints', every: 1h}}
                """.formatted(INPUT.formatted(source.formatted("l")), INPUT.formatted(source.formatted("r"))));
        try (LocalCluster cluster = new LocalCluster()) {
            Release.Run before =
                    release.run(cluster, dir, List.of(row(1, 1), row(2, 2), row(3, 9)), List.of(row(4, 9)), false);
            Thread.sleep(1_100);
            Release.Run after = release.run(cluster, dir, List.of(), List.of(), true, "--restore", before.savepoint());
            assertThat(Changelog.applied(before.rows())).containsExactly("1,1,true", "2,2,false");
            assertThat(Changelog.applied(after.rows())).containsExactly("1,1,true", "2,2,false");
        }
    }
}
