package dev.joingen.it.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.joingen.generate.Versions;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.ReleasedProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * The promises to users. Each project in {@code released} is built by today's plugin against the release's lock file, and its
 * jobs go on from the release's savepoints at another parallelism.
 */
class ReleasesIT {
    @TempDir
    Path home;

    @TestFactory
    List<DynamicTest> onFlink2WithRocksDb() throws Exception {
        return promises("2.", "rocksdb");
    }

    @TestFactory
    List<DynamicTest> onFlink1WithTheHeap() throws Exception {
        return promises("1.", "hashmap");
    }

    @Tag("slow")
    @TestFactory
    List<DynamicTest> onFlink2WithTheHeap() throws Exception {
        return promises("2.", "hashmap");
    }

    @Tag("slow")
    @TestFactory
    List<DynamicTest> onFlink1WithRocksDb() throws Exception {
        return promises("1.", "rocksdb");
    }

    /** The API's classes move with the rest, so only the savepoints and the lock are held to the release. */
    @Tag("slow")
    @TestFactory
    List<DynamicTest> withASupportPackage() throws Exception {
        return promises("2.", "hashmap", "-Djoingen.supportPackage=released.shared").stream()
                .filter(promise -> promise.getDisplayName().matches(".*(never stopped|UIDs)"))
                .toList();
    }

    private List<DynamicTest> promises(String major, String backend, String... flags) throws Exception {
        List<DynamicTest> promises = new ArrayList<>();
        for (Path release : Jobs.parts(ReleasedProject.ALL)) {
            for (Path stored : Jobs.parts(release)) {
                String name = stored.getFileName().toString();
                if (name.startsWith("flink-" + major)) {
                    Path own = home.resolve(release.getFileName() + "-" + name);
                    promises.addAll(promises(
                            new ReleasedProject(release, name.substring("flink-".length()), own), backend, flags));
                }
            }
        }
        assertThat(promises).isNotEmpty();
        return promises;
    }

    private static List<DynamicTest> promises(ReleasedProject project, String backend, String... flags)
            throws Exception {
        String release = project.source().getFileName() + ": ";
        String build = project.build(
                Versions.of("joingen"),
                Stream.concat(Stream.of(flags), Stream.of("compile")).toArray(String[]::new));
        List<DynamicTest> promises = new ArrayList<>();
        promises.add(dynamicTest(
                release + "the lock file sees no change",
                () -> assertThat(build).doesNotContain("joingen:lock")));
        promises.add(dynamicTest(
                release + "the public members are still there",
                () -> assertThat(project.members())
                        .containsAll(Files.readAllLines(project.source().resolve("members.txt")))));

        List<ReleasedProject.Run> runs = project.jobs().stream()
                .map(job -> new ReleasedProject.Run(
                        job,
                        "restored",
                        List.of("after"),
                        List.of(
                                "--restore=" + project.stored(job.name()),
                                "--parallelism=2",
                                "--conf=state.backend.type=" + backend)))
                .toList();
        List<String> uids = new ArrayList<>();
        try (Kafka kafka = project.storedBroker()) {
            project.run(runs, kafka);
            for (ReleasedProject.Run run : runs) {
                String name = run.job().name();
                List<String> result =
                        project.result(run, Files.readAllLines(project.stored(name + "/printed.jsonl")), kafka);
                promises.add(dynamicTest(
                        release + name + " gives the rows of a run that was never stopped",
                        () -> assertThat(result)
                                .as(name)
                                .isEqualTo(
                                        Files.readAllLines(project.source().resolve("expected/" + name + ".jsonl")))));
                uids.addAll(project.uids(run));
            }
        }
        promises.add(dynamicTest(
                release + "the operators keep their UIDs",
                () -> assertThat(uids).containsAll(Files.readAllLines(project.stored("uids.txt")))));
        return promises;
    }
}
