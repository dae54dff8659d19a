package dev.joingen.it.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.flink.client.program.StreamContextEnvironment;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.DefaultExecutorServiceLoader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A job under the rules of Amazon's Managed Service for Apache Flink, imitated from its manual: no arguments, runtime properties through Amazon's own
 * library, no option but those that it lists, and no file outside the temporary folder.
 */
class ManagedServiceTest {
    /** Starts a job's {@code main} as the service's client does. */
    public static final class Service {
        private Service() {}

        public static void main(String[] args) throws Exception {
            Configuration cluster = Configuration.fromMap(Map.of(
                    "execution.target", "local",
                    "execution.attached", "true",
                    "state.backend.type", "rocksdb",
                    "execution.checkpointing.interval", "200 ms",
                    "execution.checkpointing.dir", args[0],
                    "execution.program-config.enabled", "false",
                    "execution.program-config.wildcards",
                            "pipeline.max-parallelism;pipeline.name;pipeline.object-reuse;table;__table"));
            StreamContextEnvironment.setAsContext(
                    new DefaultExecutorServiceLoader(), cluster, Service.class.getClassLoader(), false, true);
            Class.forName(Build.PACKAGE + ".ManagedJob")
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[0]);
        }
    }

    @Test
    void aJobTakesItsRuntimePropertiesAndKeepsToTheRules(@TempDir Path dir) throws Exception {
        Build.compile(Map.of("Managed", """
                inputs:
                  l: &input {fields: {id: int, t: timestamp}, time: {field: t}, source: {file: '${IN}', watch: 50ms}}
                  r: {<<: *input, source: {connector: filesystem, options: {path: '${IN}', format: csv, csv.ignore-parse-errors: 'true'}, zone: UTC}, filter: id IS NOT NULL}
                join: {left: l, right: r, keys: [id], interval: {from: 0s, to: 1s}}
                outputs:
                  file: {select: [l.id], sink: {file: '${Bucket.path}'}}
                  table: {select: [l.id], sink: {connector: filesystem, options: {path: '${Bucket.path}-table', format: csv, sink.rolling-policy.file-size: 1b}}}
                job: {parallelism: 2, state: heap, max_parallelism: 64, checkpoints: {every: 1h, dir: own-checkpoints}, config: {joingen.buffer-size: 1b}}
                """));
        Build.write(dir.resolve("in/1.csv"), "id,t\n1,2026-01-01 00:00:00\n2,2026-01-03 00:00:00\n");
        Build.write(dir.resolve("properties.json"), """
                [{"PropertyGroupId": "joingen", "PropertyMap": {"IN": "%1$s/in", "flags": "--since 2026-01-02T00:00:00Z"}},
                 {"PropertyGroupId": "Bucket", "PropertyMap": {"path": "%1$s/rows"}}]
                """.formatted(dir));
        // This tells the library where they are, and comes before its own in the class path.
        Build.write(
                dir.resolve("scratch/classes/config.properties"),
                "application_properties_file=" + dir.resolve("properties.json"));
        Path readOnly = Files.createDirectory(dir.resolve("root"));
        Path log = dir.resolve("job.log");
        List<String> arguments = List.of(
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + readOnly,
                "-Djava.io.tmpdir=" + Files.createDirectory(dir.resolve("tmp")),
                Service.class.getName(),
                dir.resolve("checkpoints").toUri().toString());

        try (Program job = new Program(
                Build.scratch(dir.resolve("scratch"))
                        .java(arguments, log)
                        .directory(readOnly.toFile())
                        .start(),
                log)) {
            Jobs.await("the row", () -> {
                assertThat(job.process().isAlive()).as(Files.readString(log)).isTrue();
                return !Jobs.lines(dir.resolve("rows")).isEmpty()
                        && !Jobs.lines(dir.resolve("rows-table")).isEmpty();
            });
        }

        assertThat(Jobs.lines(dir.resolve("rows"))).containsExactly("{\"id\":2}");
        assertThat(Jobs.lines(dir.resolve("rows-table"))).containsExactly("2");
        assertThat(log)
                .content()
                .contains("late rows go to standard error")
                .containsPattern("does not set .*parallelism.default");
        assertThat(readOnly).isEmptyDirectory();
        assertThat(dir.resolve("checkpoints/late")).doesNotExist();
    }
}
