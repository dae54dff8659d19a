package dev.joingen.it.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.generate.Generator;
import dev.joingen.generate.ProjectFiles;
import dev.joingen.generate.Versions;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What can be checked of the gallery without a build. {@link GalleryIT} builds and runs it. */
class GalleryTest {
    static final Path GALLERY = Path.of("gallery");

    static Stream<String> projects() throws IOException {
        return Jobs.parts(GALLERY).stream()
                .filter(folder -> Files.isDirectory(folder.resolve("src")))
                .map(folder -> folder.getFileName().toString());
    }

    @Test
    void itUsesTodaysVersions() throws IOException {
        assertThat(Files.readString(GALLERY.resolve("pom.xml"))).contains(Versions.of("joingen"), Versions.of("flink"));
    }

    @ParameterizedTest
    @MethodSource("projects")
    void eachExampleIsListedShortAndFreeOfErrors(String name) throws IOException {
        assertThat(Files.readString(GALLERY.resolve("README.md"))).contains("(" + name + ")");
        Path folder = GALLERY.resolve(name);
        List<SourceFile> specs = new ArrayList<>();
        for (Path spec : Jobs.parts(folder.resolve("src/main/joins"))) {
            String text = Files.readString(spec);
            assertThat(text.lines().takeWhile(line -> !line.equals("tests:"))).hasSizeLessThanOrEqualTo(60);
            specs.add(new SourceFile(folder.relativize(spec).toString(), text));
        }
        try (ProjectFiles project =
                new ProjectFiles(folder, List.of(folder.resolve("src/main/java")), Build.classPath())) {
            Generator.Generated generated = new Generator("gallery", "test").generate(specs, null, project);
            assertThat(generated.errors())
                    .as(
                            "%s",
                            generated.diagnostics().stream()
                                    .map(Diagnostic::render)
                                    .toList())
                    .isZero();
            assertThat(generated.sources()).isNotEmpty();
        }
    }
}
