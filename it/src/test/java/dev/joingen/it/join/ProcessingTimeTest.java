package dev.joingen.it.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.RandomJoin;
import dev.joingen.it.fixture.SqlOracle;
import dev.joingen.model.JavaNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows are stamped on arrival. The result shows the stamps, so it can be checked against SQL whenever they came. */
class ProcessingTimeTest {
    private static final String SPEC = """
            inputs:
              l: &input {fields: {id: int, k: int}, time: processing, source: {file: '${dir}/l', watch: 50ms}}
              r: {<<: *input, source: {file: '${dir}/r', watch: 50ms}}
            join: {type: %s, left: l, right: r, keys: [k], %s, strategy: %s}
            output:
              select: [l.*, l.processing_time AS t, r.id AS r_id, r.k AS r_k, r.processing_time AS r_t]
              sink: {file: '${dir}/rows', timestamps: epoch-millis}
            late: {file: '${dir}/late'}
            allow: [interval-join-on-rocksdb]
            job: {checkpoints: {every: 200ms, dir: '${dir}/checkpoints'}}
            """;
    private static final int ROWS = 40;

    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource({"window, native", "window, cogroup", "window, union", "window, sql", "interval, native", "interval, sql"
    })
    void everyRowComesOutWhileTheInputIsSilent(String bound, String strategy) throws Exception {
        String name = compile(
                "full",
                bound.equals("window")
                        ? "window: {type: tumbling, size: 500ms}"
                        : "interval: {from: -300ms, to: 300ms}",
                strategy);
        try (Jobs.Running job = Jobs.start(name, dir, "--parallelism", "2")) {
            for (int part = 0; part < 4; part++) {
                send("l", part);
                send("r", part);
                int sent = (part + 1) * ROWS;
                job.await(
                        "every row", () -> side("").size() == sent && side("r_").size() == sent);
            }
        }
        String within = bound.equals("window") ? "l.t / 500 = r.t / 500" : "ABS(l.t - r.t) <= 300";
        assertThat(Jobs.rows(dir.resolve("rows")).stream().map(row -> row.get("id") + "," + row.get("r_id")))
                .containsExactlyInAnyOrderElementsOf(SqlOracle.on(
                        side(""), side("r_"), SqlOracle.select("full", "l.id", ", r.id", "l.n = r.n AND " + within)));
        assertThat(Jobs.lines(dir.resolve("late"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            interval: {from: -1h, to: 1h} | interval-join
            temporal: {}                  | native
            temporal: {}                  | sql
            """)
    void aRowFindsTheOneThatCameBeforeIt(String bound, String strategy) throws Exception {
        String name = compile("inner", bound, strategy);
        send("r", 0);
        try (Jobs.Running job = Jobs.start(name, dir)) {
            AtomicInteger part = new AtomicInteger();
            job.await("a match for every key", () -> {
                send("l", part.getAndIncrement());
                return side("r_").size() == ROWS;
            });
        }
        assertThat(Jobs.rows(dir.resolve("rows"))).allMatch(row -> row.get("k").equals(row.get("r_k")));
    }

    private String compile(String type, String bound, String strategy) throws IOException {
        String name = JavaNames.upperCamel("arrival " + bound.replaceFirst(":.*", " ") + strategy);
        assertThat(Build.compile(Map.of(name, SPEC.formatted(type, bound, strategy)))
                        .diagnostics())
                .isEmpty();
        Files.createDirectories(dir.resolve("l"));
        Files.createDirectories(dir.resolve("r"));
        return name;
    }

    private void send(String input, int part) throws IOException {
        int shift = input.equals("l") ? 0 : part;
        Path draft = Files.write(
                dir.resolve("draft"),
                IntStream.range(0, ROWS)
                        .mapToObj(i -> "{\"id\":%d,\"k\":%d}".formatted(part * ROWS + i, i + shift))
                        .toList());
        Files.move(draft, dir.resolve(input).resolve(part + ".jsonl"), StandardCopyOption.ATOMIC_MOVE);
    }

    /** One input's rows with their stamps, as far as the result has them. */
    private List<RandomJoin.Row> side(String prefix) throws IOException {
        return Jobs.rows(dir.resolve("rows")).stream()
                .filter(row -> !row.get(prefix + "id").isNull())
                .map(row -> new RandomJoin.Row(
                        row.get(prefix + "id").asInt(),
                        null,
                        row.get(prefix + "k").asInt(),
                        null,
                        row.get(prefix + "t").asLong()))
                .distinct()
                .toList();
    }
}
