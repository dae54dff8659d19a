package dev.joingen.it.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.RandomJoin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With {@code when_idle: advance}, the last rows come out although no further row does. */
class IdleTest {
    private static final String SPEC = """
        inputs:
          l:
            fields: &fields {id: int, t: {type: timestamp, format: epoch-millis}}
            time: &time {field: t, idle: 200ms, when_idle: advance}
            source: {file: '${dir}/l', watch: 50ms}
          r: {fields: *fields, time: *time, source: {file: '${dir}/r'%s}}
        join: {type: left, left: l, right: r, keys: [id], %s}
        outputs:
          joined: {select: [l.id, r.id AS r_id], sink: {file: '${dir}/rows'}}
          %s
        late: {file: '${dir}/late'}
        job: {checkpoints: {every: 200ms, dir: '${dir}/checkpoints'}}
        """;
    private static final String WATCHED = ", watch: 50ms";
    private static final String INTERVAL = "interval: {from: 0s, to: 1s}";

    private static final Map<String, String> SPECS = Map.of(
            "IdleBoth", SPEC.formatted(WATCHED, INTERVAL, ""),
            "IdleAndFinished", SPEC.formatted("", "window: {type: tumbling, size: 1s}, strategy: cogroup", ""),
            "IdleBehindAGate", SPEC.formatted(WATCHED, INTERVAL, "all: {from: l, sink: {file: '${dir}/all'}}"));

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(SPECS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"IdleBoth", "IdleAndFinished", "IdleBehindAGate"})
    void timeGoesOnFromTheLastRowAndDoesNotJumpToNow(String name, @TempDir Path dir) throws Exception {
        send(dir, "l/1.jsonl", "{\"id\":1,\"t\":1000}\n{\"id\":2,\"t\":1001}");
        send(dir, "r/1.jsonl", "{\"id\":1,\"t\":1002}");
        Callable<List<String>> rows = () ->
                Jobs.rows(dir.resolve("rows")).stream().map(RandomJoin::shown).toList();
        try (Jobs.Running job = Jobs.start(name, dir, "--parallelism", "2")) {
            job.await("the unmatched row", () -> rows.call().contains("2,null"));
            send(dir, "l/2.jsonl", "{\"id\":3,\"t\":1500}\n{\"id\":4,\"t\":3600000}");
            job.await(
                    "the row of an hour later",
                    () -> rows.call().contains("4,null")
                            && !Jobs.lines(dir.resolve("late")).isEmpty());
        }
        assertThat(rows.call()).containsExactlyInAnyOrder("1,1", "2,null", "4,null");
        assertThat(Jobs.rows(dir.resolve("late")))
                .map(report -> report.get("row").get("id").asInt())
                .containsExactly(3);
    }

    private static void send(Path dir, String file, String rows) throws IOException {
        Files.createDirectories(dir.resolve(file).getParent());
        Files.move(Files.writeString(dir.resolve("draft"), rows), dir.resolve(file), StandardCopyOption.ATOMIC_MOVE);
    }
}
