package dev.joingen.it.goal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.generate.Generator;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each folder in {@code golden} has a spec and the files that it must give, which are also compiled. To accept a change,
 * run with {@code -Djoingen.accept}.
 */
class GoldenTest {
    private static final Path GOLDEN = Path.of("golden");

    static Stream<String> cases() throws IOException {
        return Jobs.parts(GOLDEN).stream().map(folder -> folder.getFileName().toString());
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theSpecGivesItsFilesAndTheyCompile(String name) throws IOException {
        Path folder = GOLDEN.resolve(name);
        Generator.Generated generated = Build.compile(Map.of(name, Files.readString(folder.resolve(name + ".yaml"))));
        Map<String, String> files = new TreeMap<>();
        Stream.concat(generated.sources().entrySet().stream(), generated.resources().entrySet().stream())
                .filter(file -> !file.getKey().contains("/support/"))
                .forEach(file -> files.put(Path.of(file.getKey()).getFileName().toString(), file.getValue()));
        Path expected = folder.resolve("generated");
        if (System.getProperty("joingen.accept") != null) {
            for (Path old : Jobs.parts(expected)) {
                Files.delete(old);
            }
            for (Map.Entry<String, String> file : files.entrySet()) {
                Build.write(expected.resolve(file.getKey()), file.getValue());
            }
        }
        assertThat(Jobs.parts(expected))
                .extracting(path -> path.getFileName().toString())
                .containsExactlyElementsOf(files.keySet());
        files.forEach((file, text) ->
                assertThat(expected.resolve(file)).usingCharset(UTF_8).hasContent(text));
    }
}
