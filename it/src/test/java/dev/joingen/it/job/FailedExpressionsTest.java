package dev.joingen.it.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Changelog;
import dev.joingen.it.fixture.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An expression throws in each place where one can stand. Row N has a 0 in the field that the Nth of them divides by. */
class FailedExpressionsTest {
    private static final String SPEC = """
            inputs:
              a:
                fields: {id: int, k: int, c: int, f: int, j: int, p: int, s: int, g: int, t: {type: timestamp, format: epoch-millis}, one: {expr: 1 / c}}
                filter: 1 / f = one
                time: {field: t}
                source: {file: '${dir}/a.csv'}
              b:
                fields: {k: int, v: int, t: {type: timestamp, format: epoch-millis}}
                time: {field: t}
                source: {file: '${dir}/b.csv'}
            views:
              pairs:
                join: {left: a, right: b, keys: {a.k / j: b.k}, condition: v / p > 0, window: {type: tumbling, size: 1s}, strategy: %s}
                select: [id, g, v / s AS share]
            outputs:
              rows: {from: pairs, select: [id], sink: {file: '${dir}/rows'}}
              sums: {from: pairs, group: {by: [id], ttl: forever}, select: [id, COUNT(*) n, SUM(share / g) total], sink: {file: '${dir}/sums'}}
              overflow: {from: b, group: {window: {type: tumbling, size: 1s}}, select: [SUM(v) total], sink: {file: '${dir}/overflow'}}
            """;

    @TempDir
    Path dir;

    @BeforeEach
    void writeRows() throws IOException {
        Files.writeString(dir.resolve("a.csv"), """
                id,k,c,f,j,p,s,g,t
                1,1,0,1,1,1,1,1,0
                2,1,1,0,1,1,1,1,0
                3,1,1,1,0,1,1,1,0
                4,1,1,1,1,0,1,1,0
                5,1,1,1,1,1,0,1,0
                6,1,1,1,1,1,1,0,0
                7,1,1,1,1,1,1,1,0
                """);
        Files.writeString(dir.resolve("b.csv"), "k,v,t\n1,8,0\n2,2147483647,0\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"native", "cogroup", "sql"})
    void itsRowGoesToTheRejectsAndTheJobGoesOn(String strategy) throws Throwable {
        String name = "Throwing" + strategy;
        Build.compile(Map.of(name, SPEC.formatted(strategy) + "rejects: {file: '${dir}/rejects'}"));

        String summary = Jobs.standardError(() -> Jobs.run(name, dir, "--parallelism", "2"));

        assertThat(Changelog.applied(Jobs.rows(dir.resolve("rows")))).containsExactlyInAnyOrder("6", "7");
        assertThat(Changelog.applied(Jobs.rows(dir.resolve("sums")))).containsExactly("7,1,8");
        assertThat(Jobs.rows(dir.resolve("rejects")))
                .map(reject -> reject.get("at").asText().replaceFirst(".*(a.csv|yaml)", "$1"))
                .containsExactlyInAnyOrder("a.csv:2", "a.csv:3", "yaml:13", "yaml:13", "yaml:14", "yaml:17", "yaml:18");
        assertThat(summary).contains("5 failed");
    }

    @Test
    void withoutRejectsTheJobEnds() throws Exception {
        Build.compile(Map.of("ThrowingForGood", SPEC.formatted("native")));
        Files.writeString(dir.resolve("a.csv"), "id,k,c,f,j,p,s,g,t\n");
        assertThatThrownBy(() -> Jobs.run("ThrowingForGood", dir))
                .hasMessageContainingAll("yaml:18", "the SUM is 2147483655", "CAST");
    }
}
