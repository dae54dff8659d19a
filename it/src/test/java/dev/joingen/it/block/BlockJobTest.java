package dev.joingen.it.block;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Changelog;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Metrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What blocks do besides computing the right rows. */
class BlockJobTest {
    private static final String INPUT = """
    inputs:
      a:
        fields: {id: int not null, k: string, tags: array<string>, t: {type: timestamp, format: epoch-millis}}
        time: {field: t}
        source: {file: '${dir}/a.jsonl'}
    """;

    @TempDir
    Path dir;

    private List<String> rows(String folder) throws IOException {
        return Changelog.applied(Jobs.rows(dir.resolve(folder)));
    }

    /** Row 3 is in time for the long window, but not for the short one. */
    @Test
    void aRowThatIsLateForOneBlockIsLateForAllAndIsReportedOnce() throws Exception {
        Build.compile(Map.of("LateForAll", INPUT + """
      outputs:
        short: {from: a, group: {window: {type: tumbling, size: 1s}}, select: [window_end, COUNT(*) n], sink: {file: '${dir}/short'}}
        long: {from: a, group: {window: {type: tumbling, size: 1h}}, select: [COUNT(*) n], sink: {file: '${dir}/long'}}
        tags: {from: a, unnest: {field: tags, as: tag}, where: tag <> 'y', select: [id, tag], sink: {file: '${dir}/tags'}}
      late: {file: '${dir}/late'}
      """));
        Files.writeString(dir.resolve("a.jsonl"), """
      {"id":1,"t":100,"tags":["x","y","z"]}
      {"id":2,"t":1500,"tags":[]}
      {"id":3,"t":900,"tags":["x"]}
      {"id":4,"t":1200}
      """);
        Jobs.run("LateForAll", dir, "--as-stream", "--parallelism", "2");
        assertThat(rows("short")).containsExactlyInAnyOrder("1000,1", "2000,2");
        assertThat(rows("long")).containsExactly("3");
        assertThat(rows("tags")).containsExactlyInAnyOrder("1,x", "1,z");
        assertThat(Jobs.rows(dir.resolve("late")))
                .singleElement()
                .satisfies(late -> assertThat(late.at("/row/id").asInt()).isEqualTo(3));
    }

    /** One file is read by one of three readers. The other two have no split, and must not stop time. */
    @Test
    void anEndlessJobClosesWindowsAndForgetsGroups() throws Exception {
        Build.compile(Map.of("Endless", INPUT.replace("a.jsonl'}", "a', watch: 50ms}") + """
      outputs:
        windows: {from: a, group: {window: {type: tumbling, size: 1s}}, select: [COUNT(*) n], sink: {file: '${dir}/windows'}}
        totals: {from: a, group: {by: [k], ttl: 1s}, select: [k, COUNT(*) n], sink: {file: '${dir}/totals'}}
      job:
        checkpoints: {dir: '${dir}/checkpoints', every: 200ms}
      """));
        Build.write(dir.resolve("a/1.jsonl"), "{\"id\":1,\"k\":\"x\",\"t\":100}\n{\"id\":2,\"k\":\"y\",\"t\":1500}\n");
        try (Jobs.Running job = Jobs.start("Endless", dir, "--parallelism", "3", Metrics.flag())) {
            job.await("the first window", () -> rows("windows").equals(List.of("1")));
            job.await("both groups to expire", () -> Metrics.sum("Endless_output_totals_group.expired") == 2);
            Files.move(
                    Build.write(dir.resolve("2.jsonl"), "{\"id\":3,\"k\":\"x\",\"t\":1600}\n"),
                    dir.resolve("a/2.jsonl"));
            job.await("x to begin anew", () -> rows("totals").size() == 3);
        }
        assertThat(rows("totals")).containsExactlyInAnyOrder("x,1", "y,1", "x,1");
    }
}
