package dev.joingen.it.join;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Metrics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A ttl goes by the wall clock, so it must not decide the result of finite inputs. Elsewhere, what expires is counted. */
class TtlTest {
    private static final String SPEC = """
            inputs:
              l: {fields: {id: int}, source: {file: '${dir}/in'%1$s}}
              r: {fields: {id: int, v: int}, primary_key: [v], source: {file: '${dir}/in'%1$s}}
            join: {left: l, right: r, keys: [id], unbounded: {ttl: %2$s}, strategy: %3$s}
            output: {select: [v], sink: {file: '${dir}/rows'}}
            job: {checkpoints: {every: 200ms, dir: '${dir}/checkpoints'}}
            """;

    @TempDir
    Path dir;

    private void write(int rows, int keys) throws IOException {
        Build.write(
                dir.resolve("in/1.csv"),
                IntStream.range(0, rows).mapToObj(n -> n % keys + "," + n).collect(joining("\n", "id,v\n", "\n")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"TtlFinite | 1ms | native", "TtlFiniteSql | 1ms | sql", "TtlFiniteHint | {l: 1ms, r: 2ms} | sql"})
    void overFiniteFilesNothingExpires(String name, String ttl, String strategy) throws Exception {
        Build.compile(Map.of(name, SPEC.formatted("", ttl, strategy)));
        write(10_000, 5_000);
        Jobs.run(name, dir);
        assertThat(Jobs.lines(dir.resolve("rows"))).hasSize(20_000);
    }

    @ParameterizedTest
    @CsvSource({"TtlEndless, native", "TtlEndlessSql, sql"})
    void inAnEndlessJobEachInputsExpiredRowsAreCounted(String name, String strategy) throws Exception {
        Build.compile(Map.of(name, SPEC.formatted(", watch: 50ms", "500ms", strategy)));
        write(30, 10);
        try (Jobs.Running job = Jobs.start(name, dir, "--parallelism", "2", Metrics.flag())) {
            job.await("all rows to expire", () -> Metrics.sum("l.expired") >= 30 && Metrics.sum("r.expired") >= 30);
            assertThat(Stream.of("l.expired", "r.expired", "bufferedRows").map(Metrics::sum))
                    .containsExactly(30L, 30L, 0L);
        }
    }
}
