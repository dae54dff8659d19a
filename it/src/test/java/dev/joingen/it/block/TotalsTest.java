package dev.joingen.it.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Changelog;
import dev.joingen.it.fixture.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Aggregates on the values at which they could go wrong. */
class TotalsTest {
    private static final String SPEC = """
            inputs:
              a:
                fields: {id: int, d: double, n: long, of: {type: string, metadata: table}}
                primary_key: [id]
                filter: of = 'items'
                source: {file: '${dir}/a.jsonl', format: maxwell-json}
            outputs:
              total: {from: a, group: {ttl: forever}, select: [COUNT(*) n, SUM(d) s, AVG(n) mean, COUNT(DISTINCT d) kinds], sink: {file: '${dir}/total'}}
              groups: {from: a, group: {by: [d], ttl: forever}, select: [d, COUNT(*) n], sink: {file: '${dir}/groups'}}
            """;

    @TempDir
    Path dir;

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(Map.of("Totals", SPEC));
    }

    private static String event(String type, String table, int id, String fraction) {
        return "{'type':'%s','table':'%s','data':{'id':%d,'d':'%s','n':%d}}"
                .formatted(type, table, id, fraction, Long.MAX_VALUE)
                .replace('\'', '"');
    }

    private List<String> after(String output, String... events) throws Exception {
        Files.write(dir.resolve("a.jsonl"), List.of(events));
        Jobs.run("Totals", dir, "--parallelism", "2");
        return Changelog.applied(Jobs.rows(dir.resolve(output)));
    }

    @Test
    void aCorrectedValueLeavesNoTraceAndAnotherTableDeletesNothing() throws Exception {
        assertThat(after(
                        "total",
                        event("insert", "items", 1, "NaN"),
                        event("insert", "items", 2, "1e18"),
                        event("insert", "items", 3, "4.25"),
                        event("insert", "items", 1, "10"),
                        event("insert", "items", 2, "9.75"),
                        event("delete", "others", 3, "0"),
                        event("insert", "others", 2, "0")))
                .containsExactly("3,24.0," + Long.MAX_VALUE + ",3");
    }

    @Test
    void bothZerosAreOneValue() throws Exception {
        assertThat(after("groups", event("insert", "items", 1, "-0.0"), event("insert", "items", 2, "0.0")))
                .containsExactly("0.0,2");
        assertThat(Changelog.applied(Jobs.rows(dir.resolve("total"))))
                .singleElement()
                .asString()
                .endsWith(",1");
    }

    @Test
    void anEmptiedTotalKeepsItsRow() throws Exception {
        assertThat(after("total", event("insert", "items", 1, "1"), event("delete", "items", 1, "1")))
                .containsExactly("0,null,null,0");
    }

    @Test
    void aTotalOfNoRowsHasItsRowToo() throws Exception {
        assertThat(after("total")).containsExactly("0,null,null,0");
    }

    /** Most values are in pages, and the extremes are deleted again. */
    @Test
    void aGroupFarLargerThanItsBufferHasTheRightExtremesAndCount() throws Exception {
        Build.compile(
                Map.of(
                        "LargeTotals",
                        SPEC.replaceFirst(
                                "(?s)outputs:.*",
                                "output: {from: a, group: {ttl: forever}, select: [MIN(id) least, MAX(id) most, COUNT(DISTINCT id / 2) pairs], sink: {file: '\\${dir}/total'}}")));
        List<Integer> ids = new ArrayList<>(IntStream.range(0, 60_000).boxed().toList());
        Collections.shuffle(ids, new Random(6));
        Files.write(
                dir.resolve("a.jsonl"),
                Stream.concat(
                                ids.stream().map(id -> event("insert", "items", id, "0")),
                                ids.stream()
                                        .filter(id -> id < 10_000 || id >= 50_000)
                                        .map(id -> event("delete", "items", id, "0")))
                        .toList());
        Jobs.run("LargeTotals", dir, "--conf=joingen.buffer-size=256kb");
        assertThat(Changelog.applied(Jobs.rows(dir.resolve("total")))).containsExactly("10000,49999,20000");
    }
}
