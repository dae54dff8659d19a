package dev.joingen.it.upgrade;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.ReleasedProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Has a released plugin write what {@link ReleasesIT} holds later ones to. {@code released/README.md} says how to run it. */
@EnabledIfSystemProperty(named = "joingen.record", matches = ".+")
class ReleaseRecorderIT {
    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(strings = {"flink.version", "flink.lts.version"})
    void recordsTheReleaseOnce(String flink) throws Exception {
        String plugin = System.getProperty("joingen.record");
        ReleasedProject project = new ReleasedProject(
                ReleasedProject.ALL.resolve(plugin.replace("-SNAPSHOT", "")), System.getProperty(flink), home);
        assertThat(project.stored(""))
                .as("what a release wrote is never written again")
                .doesNotExist();
        project.build(plugin, "joingen:lock", "compile");
        List<ReleasedProject.Run> halves = runs(project, "half", "before");
        List<ReleasedProject.Run> wholes = runs(project, "whole", "before", "after");

        try (Kafka kafka = new Kafka(Files.createDirectories(home.resolve("kafka")))) {
            project.run(Stream.concat(halves.stream(), wholes.stream()).toList(), kafka);
            for (ReleasedProject.Run whole : wholes) {
                writeOrConfirm(
                        project.source().resolve("expected/" + whole.job().name() + ".jsonl"),
                        project.result(whole, List.of(), kafka));
            }
        }

        List<String> uids = new ArrayList<>();
        for (ReleasedProject.Run half : halves) {
            Path stored = project.stored(half.job().name());
            writeOrConfirm(stored.resolve("printed.jsonl"), project.printed(half));
            Files.copy(
                    Jobs.parts(project.folder(half).resolve("savepoint")).get(0).resolve("_metadata"),
                    stored.resolve("_metadata"));
            uids.addAll(project.uids(half));
        }
        writeOrConfirm(project.stored("uids.txt"), uids);
        writeOrConfirm(project.source().resolve("members.txt"), project.members());
        Files.copy(home.resolve("project/flink-" + project.flink() + "/joingen.lock"), project.stored("joingen.lock"));
        project.storeBroker(home.resolve("kafka/log"));
    }

    private static List<ReleasedProject.Run> runs(ReleasedProject project, String label, String... parts)
            throws IOException {
        return project.jobs().stream()
                .map(job -> new ReleasedProject.Run(job, label, List.of(parts), List.of("--parallelism=1")))
                .toList();
    }

    /** Both versions of Flink must give the same rows and members. */
    private static void writeOrConfirm(Path file, List<String> lines) throws IOException {
        if (Files.exists(file)) {
            assertThat(lines).as("%s", file).isEqualTo(Files.readAllLines(file));
        } else {
            Build.write(file, lines.stream().map(line -> line + "\n").collect(joining()));
        }
    }
}
