package dev.joingen.it.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Changelog;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Metrics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a job on files does where its spec says nothing. */
class SafeDefaultsTest {
    private static final String SPEC = """
            inputs:
              a:
                fields: {id: int, shop: string, t: timestamp}
                time: {field: t}
                source: {file: '${dir}/a'%s}
            output: {from: a, group: {by: [shop], window: {type: tumbling, size: 10s}}, select: [shop, COUNT(*) n], sink: %s}
            """;
    private static final String CHECKPOINTS = "job: {checkpoints: {dir: '${dir}/checkpoints', every: 200ms}}";

    @TempDir
    Path dir;

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(Map.of(
                "DefaultsFinite",
                SPEC.formatted("", "print"),
                "DefaultsEndless",
                SPEC.formatted(", watch: 50ms", "{file: '${dir}/rows'}") + CHECKPOINTS,
                "DefaultsZones",
                """
                        zone: Europe/Paris
                        inputs:
                          a:
                            fields: {t: timestamp, u: {type: timestamp, zone: UTC}}
                            time: {field: t}
                            source: {file: '${dir}/a'}
                        output: {from: a, group: {window: {type: sliding, size: 12h, slide: 6h}}, select: [window_start, window_end, MAX(u) u], sink: {file: '${dir}/rows', zone: UTC}}
                        """));
    }

    private void write(String name, String... times) throws IOException {
        Path file = Build.write(
                dir.resolve("next.csv"),
                Stream.of(times).map(time -> "1," + time).collect(joining("\n", "id,t\n", "")));
        Files.createDirectories(dir.resolve(name).getParent());
        Files.move(file, dir.resolve(name));
    }

    private List<String> counts() throws IOException {
        return Changelog.applied(Jobs.rows(dir.resolve("rows")));
    }

    @Test
    void aRowFarAheadMakesNoneLateAndALateRowIsKeptBesideTheCheckpoints() throws Exception {
        write(
                "a/shop=n%2Fa/1.csv",
                "2020-01-01 00:00:01",
                "2962-01-01 00:00:00",
                "2020-01-01 00:00:02",
                "2020-01-01 00:00:30",
                "2020-01-01 00:00:03");
        try (Jobs.Running job = Jobs.start("DefaultsEndless", dir)) {
            job.await(
                    "the window and the late row",
                    () -> !counts().isEmpty()
                            && !Jobs.lines(dir.resolve("checkpoints/late")).isEmpty());
        }
        assertThat(counts()).containsExactly("n/a,2");
        assertThat(Jobs.lines(dir.resolve("checkpoints/late")))
                .singleElement()
                .asString()
                .contains("00:00:03");
    }

    @Test
    void aFiniteJobPrintsLateRowsToStandardErrorAndRowsInUtf8() throws Throwable {
        Build.write(dir.resolve("a/1.csv"), "id,shop,t\n1,Zoë,2020-01-01 00:00:30\n2,x,2020-01-01 00:00:03");
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream before = System.out;
        System.setOut(new PrintStream(printed, true, StandardCharsets.US_ASCII));
        try {
            assertThat(Jobs.standardError(() -> Jobs.run("DefaultsFinite", dir, "--as-stream")))
                    .contains("\"row\":{\"id\":2");
        } finally {
            System.setOut(before);
        }
        assertThat(printed.toString(UTF_8)).contains("{\"shop\":\"Zoë\",\"n\":1}");
    }

    @Test
    void windowsLieOnTheClocksOfTheSpecsZoneAndAFieldCanHaveAnother() throws Exception {
        Build.write(dir.resolve("a/1.csv"), "t,u\n2026-03-29 01:00:00,2026-03-29 01:00:00");
        Jobs.run("DefaultsZones", dir);
        assertThat(Jobs.lines(dir.resolve("rows")))
                .map(line -> line.replaceAll("[^,]*2026-03-(.{5})[^,]*", "$1"))
                .containsExactly("28T17,29T04,29T01", "28T23,29T10,29T01");
    }

    @Test
    void aWatchedFolderForgetsAFileThatIsGone() throws Exception {
        write("a/shop=x/gone.csv", "2020-01-01 00:00:01");
        try (Jobs.Running job = Jobs.start("DefaultsEndless", dir, Metrics.flag())) {
            job.await("the first file", () -> Metrics.read("a") == 1);
            Files.delete(dir.resolve("a/shop=x/gone.csv"));
            write("a/shop=x/next.csv", "2020-01-01 00:00:30");
            job.await("the second file", () -> Metrics.read("a") == 2);
            write("a/shop=x/gone.csv", "2020-01-01 00:00:31");
            job.await("another file of the first one's name", () -> Metrics.read("a") == 3);
        }
    }

    @Test
    void aJobWithTheChangelogBackendRestores() throws Exception {
        String[] changelog = {
            "--conf=state.changelog.enabled=true",
            "--conf=state.changelog.storage=filesystem",
            "--conf=state.changelog.dstl.dfs.base-path="
                    + dir.resolve("changelog").toUri()
        };
        write("a/shop=x/1.csv", "2020-01-01 00:00:01", "2020-01-01 00:00:11");
        try (Jobs.Running job = Jobs.start("DefaultsEndless", dir, changelog)) {
            job.await("the first window", () -> counts().size() == 1);
        }
        write("a/shop=x/2.csv", "2020-01-01 00:00:12", "2020-01-01 00:00:21");
        try (Jobs.Running job = Jobs.start(
                "DefaultsEndless",
                dir,
                Stream.concat(Stream.of(changelog), Stream.of("--restore=" + dir.resolve("checkpoints")))
                        .toArray(String[]::new))) {
            job.await("the second window", () -> counts().size() == 2);
        }
        assertThat(counts()).containsExactlyInAnyOrder("x,1", "x,2");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void anEmbeddedJobListensOnLoopbackAlone() throws Exception {
        Set<String> before = listeningAddresses();
        write("a/shop=x/1.csv", "2020-01-01 00:00:01");
        try (Jobs.Running job = Jobs.start("DefaultsEndless", dir, Metrics.flag())) {
            job.await("the row", () -> Metrics.read("a") == 1);
            assertThat(listeningAddresses())
                    .filteredOn(address -> !before.contains(address))
                    .isNotEmpty()
                    .allMatch(address -> address.contains("0100007F:"));
        }
    }

    /** This process's, as Linux writes them. */
    private static Set<String> listeningAddresses() throws IOException {
        Set<String> sockets = new HashSet<>();
        for (Path descriptor : Jobs.parts(Path.of("/proc/self/fd"))) {
            try {
                sockets.add(Files.readSymbolicLink(descriptor).toString());
            } catch (NoSuchFileException closed) {
                // It listens no more.
            }
        }
        Set<String> addresses = new HashSet<>();
        for (Path table : List.of(Path.of("/proc/self/net/tcp"), Path.of("/proc/self/net/tcp6"))) {
            for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
                String[] cells = line.strip().split(" +", -1);
                if (cells[3].equals("0A") && sockets.contains("socket:[" + cells[9] + "]")) {
                    addresses.add(cells[1]);
                }
            }
        }
        return addresses;
    }
}
