package dev.joingen.it.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.RandomJoin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Chains with lookups in files, before and after the other bounds. */
class MixedChainTest {
    private static final String INPUTS = """
            inputs:
              a: &timed {fields: {id: int, k: string, t: {type: timestamp, format: epoch-seconds}}, time: {field: t}, source: {file: '${dir}/a.csv'}}
              b: {<<: *timed, source: {file: '${dir}/b.csv'}%s}
              names: {fields: {id: int, name: string}, source: {file: '${dir}/names.csv'}}
            output: {select: [a.id, name, b.id AS b%s], sink: {file: '${dir}/rows'}}
            late: {file: '${dir}/late'}
            rejects: {file: '${dir}/rejects'}
            join:
            """;

    @TempDir
    Path dir;

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(Map.of(
                "LookupFirst", INPUTS.formatted("", ", window_end") + """
                          - {type: left, left: a, right: names, keys: [id], lookup: {}}
                          - {type: left, right: b, keys: {a.k: k}, window: {type: tumbling, size: 10s}}
                        """,
                "WindowThenUnbounded", INPUTS.formatted("", ", window_end") + """
                          - {left: a, right: b, keys: [k], window: {type: tumbling, size: 10s}}
                          - {type: right, right: names, keys: {a.id: id}, unbounded: {ttl: forever}}
                        """,
                "LookupLast", INPUTS.formatted(", primary_key: [k]", "") + """
                          - {type: left, left: a, right: b, keys: [k], unbounded: {ttl: forever}}
                          - {right: names, keys: {a.id: id}, lookup: {}}
                        """));
    }

    @BeforeEach
    void writeInputs() throws IOException {
        Files.writeString(dir.resolve("a.csv"), "id,k,t\n1,x,5\n2,y,25\n3,x,6");
        Files.writeString(dir.resolve("b.csv"), "id,k,t\n8,x,1\n9,x,12");
        Files.writeString(dir.resolve("names.csv"), "id,name\n1,Ada\n2,Ben\nthree,Cleo");
    }

    private List<String> applied() throws IOException {
        List<String> rows = new ArrayList<>();
        for (String change :
                Jobs.rows(dir.resolve("rows")).stream().map(RandomJoin::shown).toList()) {
            assertThat(change.startsWith("+") ? rows.add(change.substring(3)) : rows.remove(change.substring(3)))
                    .as(change)
                    .isTrue();
        }
        return rows;
    }

    @Test
    void aRowThatIsLateForTheStepAfterALookupIsReportedAsItsInputs() throws Exception {
        Jobs.run("LookupFirst", dir, "--as-stream", "--parallelism", "2");
        assertThat(Jobs.rows(dir.resolve("rows")).stream().map(RandomJoin::shown))
                .containsExactlyInAnyOrder("1,Ada,8,1970-01-01T00:00:10Z", "2,Ben,null,1970-01-01T00:00:30Z");
        assertThat(Jobs.lines(dir.resolve("late"))).singleElement().asString().contains("\"input\":\"a\"", "\"id\":3");
        assertThat(Jobs.lines(dir.resolve("rejects")))
                .singleElement()
                .asString()
                .contains("names.csv:4");
    }

    @Test
    void aWindowsBoundsAreNullWhereALaterStepPadsItsRow() throws Exception {
        Jobs.run("WindowThenUnbounded", dir);
        assertThat(applied()).containsExactlyInAnyOrder("1,Ada,8,1970-01-01T00:00:10Z", "null,Ben,null,null");
    }

    @Test
    void aChangelogPassesThroughALookup() throws Exception {
        Jobs.run("LookupLast", dir);
        assertThat(applied()).containsExactlyInAnyOrder("1,Ada,9", "2,Ben,null");
    }
}
