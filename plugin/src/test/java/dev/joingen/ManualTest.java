package dev.joingen;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.format.FormatOption;
import dev.joingen.format.Formats;
import dev.joingen.format.Use;
import dev.joingen.function.BuiltIn;
import dev.joingen.function.BuiltIns;
import dev.joingen.template.Library;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's specs build, and its lists of functions and formats are written from the plugin's tables. */
class ManualTest {
    /** The list stands between two comments that have its name. */
    private static void assertListed(String page, String name, String header, Stream<String> rows) throws IOException {
        Path file = Path.of("../docs", page);
        Matcher list = Pattern.compile("(?s)(?<=<!-- " + name + " -->\n).*?(?=<!-- /" + name + " -->)")
                .matcher(Files.readString(file));
        assertThat(list.find()).as("the list of %s in %s", name, page).isTrue();
        String table = header + "\n" + header.replaceAll("[^|]+", " --- ") + "\n"
                + rows.map(row -> row + "\n").collect(joining());
        Specs.assertAccepted(file, list.replaceFirst(Matcher.quoteReplacement(table)));
    }

    private static String code(Stream<String> words) {
        return words.map(word -> "`" + word + "`").collect(joining(", "));
    }

    /** The examples that have inputs and something that reads them. */
    static Stream<Arguments> wholeSpecs() throws IOException {
        List<Arguments> specs = new ArrayList<>();
        try (Stream<Path> manual = Files.list(Path.of("../docs"))) {
            for (Path page : Stream.concat(Stream.of(Path.of("../README.md")), manual)
                    .filter(file -> file.toString().endsWith(".md"))
                    .toList()) {
                Pattern.compile("(?s)```yaml\n(.*?)\n *```")
                        .matcher(Files.readString(page))
                        .results()
                        .map(block -> block.group(1).stripIndent())
                        .filter(text -> text.lines().anyMatch("inputs:"::equals)
                                && text.lines().anyMatch(line -> line.matches("(join|outputs?):.*")))
                        .forEach(spec -> specs.add(Arguments.of(page, spec)));
            }
        }
        return specs.stream();
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("wholeSpecs")
    void aWholeSpecBuildsWithoutAWarning(Path page, String spec) {
        assertThat(Specs.messages(Specs.generate(spec)))
                .as("%s:%n%s", page, spec)
                .isEmpty();
    }

    @Test
    void everyFunctionIsListed() throws IOException {
        assertListed(
                "expressions.md",
                "functions",
                "| kind | functions |",
                Stream.of(BuiltIn.Group.values())
                        .map(group -> "| %s | %s |"
                                .formatted(
                                        group.name().toLowerCase(Locale.ROOT),
                                        code(BuiltIns.ALL.stream()
                                                .filter(function -> function.group() == group)
                                                .flatMap(function -> function.names().stream())))));
    }

    @Test
    void everyFormatIsListed() throws IOException {
        assertListed(
                "sources-and-sinks.md",
                "formats",
                "| `format` | holds | in a | extensions | options | needs |",
                Formats.ALL.stream()
                        .map(format -> "| `%s` | %s | %s | %s | %s | %s |"
                                .formatted(
                                        format.name(),
                                        format.description(),
                                        Stream.of(Use.values())
                                                .filter(format.classes()::containsKey)
                                                .map(Use::toString)
                                                .collect(joining(", ")),
                                        code(format.extensions().stream().map(extension -> "." + extension)),
                                        code(format.options().stream().map(FormatOption::key)),
                                        code(Stream.ofNullable(format.library()).map(Library::artifact)))));
    }
}
