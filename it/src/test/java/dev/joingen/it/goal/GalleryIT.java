package dev.joingen.it.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.generate.Versions;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Builds a copy of the gallery, which runs its specs' tests, and then runs each job. */
class GalleryIT {
    private static final Path GALLERY = Path.of("gallery");

    private static Project copy;

    @BeforeAll
    static void build(@TempDir Path home) throws Exception {
        try (Stream<Path> files = Files.walk(GALLERY)) {
            for (Path file : files.filter(Files::isRegularFile)
                    .map(GALLERY::relativize)
                    .filter(path -> !path.toString().contains("target"))
                    .toList()) {
                Build.write(home.resolve(file), Files.readString(GALLERY.resolve(file)));
            }
        }
        copy = new Project(home);
        assertThat(Files.readString(home.resolve("pom.xml"))).contains(Versions.of("joingen"), Versions.of("flink"));
        copy.maven("-T2", "test").succeeded();
    }

    static Stream<String> projects() throws IOException {
        return Jobs.parts(GALLERY).stream()
                .filter(folder -> Files.isDirectory(folder.resolve("src")))
                .map(folder -> folder.getFileName().toString());
    }

    @ParameterizedTest
    @MethodSource("projects")
    void eachExampleIsShortTestedAndGivesItsRows(String name) throws Exception {
        Path folder = copy.folder().resolve(name);
        for (Path spec : Jobs.parts(folder.resolve("src/main/joins"))) {
            assertThat(Files.readAllLines(spec).stream().takeWhile(line -> !line.equals("tests:")))
                    .hasSizeLessThanOrEqualTo(60);
        }
        assertThat(folder.resolve("target/surefire-reports")).isDirectoryContaining("glob:**.spec.xml");
        assertThat(Files.readString(GALLERY.resolve("README.md"))).contains("(" + name + ")");
        if (Files.isDirectory(folder.resolve("src/main/java"))) {
            assertThat(folder.resolve("target/surefire-reports")).isDirectoryContaining("glob:**JobTest.xml");
            return;
        }
        List<String> table = new ArrayList<>();
        new Project(folder)
                .maven("-q", "joingen:run")
                .succeeded()
                .lines()
                .map(line -> line.replaceAll("\u001b\\[0m", ""))
                .filter(line -> line.startsWith("{"))
                .forEach(line -> {
                    String row = line.replaceFirst("\"_op\":\"..\",", "");
                    assertThat(line.startsWith("{\"_op\":\"-") ? table.remove(row) : table.add(row))
                            .isTrue();
                });
        assertThat(table).containsExactlyInAnyOrderElementsOf(Files.readAllLines(folder.resolve("expected.jsonl")));
    }
}
