package dev.joingen.template;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.Specs;
import dev.joingen.compat.Lock;
import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.generate.ClassPath;
import dev.joingen.generate.Generator;
import dev.joingen.generate.Libraries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A project gets the operators, formats and connectors that its specs use, and no others. */
class SupportFilesTest {
    private static final Path TEMPLATES = Path.of("../templates/src/main/java/dev/joingen/support");
    private static final String INTERVAL = "interval: {from: 0s, to: 15m}";

    /** The packages below {@code operator}, {@code format} and {@code connector} that the spec gets. */
    private static Set<String> rooms(Generator.Generated generated) {
        assertThat(generated.errors()).as(Specs.messages(generated)).isZero();
        Pattern room = Pattern.compile("support/(?:operator|format|connector)/([a-z]+)/");
        return generated.sources().keySet().stream()
                .flatMap(path -> room.matcher(path).results())
                .map(found -> found.group(1))
                .collect(Collectors.toSet());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        type: left                    | type: left                                            | timed interval file csv json
        orders.csv                    | orders.ndjson                                         | timed interval file json
        payments.jsonl                | payments.tsv.gz                                       | timed interval file csv
        orders.csv                    | orders.avro                                           | timed interval file avro json
        {file: orders.csv}            | {kafka: o, servers: s}                                | timed interval file kafka json
        interval: {from: 0s, to: 15m} | window: {type: tumbling, size: 1m}                    | timed window file csv json
        interval: {from: 0s, to: 15m} | window: {type: session, gap: 1m}\\n  strategy: union  | timed stock file csv json
        interval: {from: 0s, to: 15m} | temporal: {}                                          | timed temporal file csv json
        interval: {from: 0s, to: 15m} | lookup: {}                                            | lookup changelog file csv json
        interval: {from: 0s, to: 15m} | unbounded: {ttl: 1d}                                  | unbounded changelog file csv json
        """)
    void aSpecGetsOnlyItsOwnRooms(String text, String replacement, String expected) {
        Set<String> rooms = rooms(Specs.generate(Specs.with(text, replacement)));
        assertThat(rooms).containsExactlyInAnyOrder(expected.split(" "));
    }

    /** A file that is added to this list lands in every project that reads files, so it should be one that they all need. */
    @Test
    void theStartersJoinGetsExactlyTheListedFiles() throws IOException {
        Generator.Generated generated = Specs.generate(Resources.text("starter/src/main/joins/names-ages.yaml"));
        String files = generated.sources().keySet().stream()
                .filter(path -> path.contains("/support/"))
                .map(path -> path.replaceFirst(".*/support/", "") + "\n")
                .collect(joining());
        Specs.assertAccepted(Path.of("src/test/resources/starter-support.txt"), files);
    }

    @Test
    void aJsonJobNeedsNoFastCsv() throws IOException {
        try (ClassPath empty = new ClassPath(List.of())) {
            assertThat(Libraries.missing(Specs.generate(Specs.SOUND).sources().values(), empty))
                    .extracting(Library::artifact)
                    .contains("fastcsv");
            assertThat(Libraries.missing(
                            Specs.generate(Specs.with("orders.csv", "orders.json"))
                                    .sources()
                                    .values(),
                            empty))
                    .extracting(Library::artifact)
                    .contains("jackson-core")
                    .doesNotContain("fastcsv", "avro");
        }
    }

    @Test
    void theApiIsThereWhateverTheSpecsUse() {
        assertThat(Specs.generate(Specs.SOUND.replaceAll(" +source:.*\n", "")).sources())
                .containsKeys(
                        "com/acme/support/Change.java",
                        "com/acme/support/Bytes.java",
                        "com/acme/support/lookup/LookupTable.java");
    }

    @Test
    void packagesShareOneSupportPackage() {
        List<SourceFile> specs = List.of(
                new SourceFile("a.yaml", Specs.SOUND),
                new SourceFile("b.yaml", "package: org.other\n" + Specs.with(INTERVAL, "temporal: {}")));
        Generator.Generated generated = new Generator("com.acme", "test", "com.acme.shared").generate(specs);
        assertThat(generated.sources().keySet())
                .filteredOn(path -> path.endsWith("/Wire.java"))
                .containsExactly("com/acme/shared/serial/Wire.java");
        assertThat(generated.sources().keySet())
                .filteredOn(path -> path.startsWith("org/other/support/"))
                .containsExactly(
                        "org/other/support/serial/NestingSerializer.java",
                        "org/other/support/serial/RowSerializerSnapshot.java");
        assertThat(generated.sources().get("org/other/BJoin.java"))
                .contains("import com.acme.shared.join.JoinOptions;");
    }

    @Test
    void theLockLetsAProjectAdoptASupportPackageButNotLeaveIt() {
        List<SourceFile> specs = List.of(new SourceFile("a.yaml", Specs.SOUND));
        Generator.Generated own = new Generator("com.acme", "test").generate(specs);
        Generator.Generated shared = new Generator("com.acme", "test", "com.acme.shared").generate(specs);
        assertThat(shared.against(
                        new SourceFile("lock", Lock.of(own.plans(), "2.2.0").text()), "2.2.0"))
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .startsWith("savepoints survive");
        assertThat(own.against(
                        new SourceFile("lock", Lock.of(shared.plans(), "2.2.0").text()), "2.2.0"))
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .contains("breaks the savepoints", "support package");
    }

    @ParameterizedTest
    @EnumSource
    void eachTemplateNamesAClass(Template template) {
        assertThat(TEMPLATES.resolve(template.path() + ".java")).exists();
    }

    /** A class file does not have what only Javadoc links to, and a copy would not compile without it. */
    @Test
    void whatASourceImportsOrLinksToIsCopiedWithIt() throws IOException {
        Pattern named = Pattern.compile("import dev\\.joingen\\.support\\.([\\w.]*?[A-Z]\\w*)|\\{@link ([A-Z]\\w*)");
        SoftAssertions softly = new SoftAssertions();
        try (Stream<Path> files = Files.walk(TEMPLATES)) {
            for (Path file : files.filter(one -> one.getFileName().toString().matches("[A-Z].*\\.java"))
                    .toList()) {
                String path =
                        TEMPLATES.relativize(file).toString().replace('\\', '/').replace(".java", "");
                String folder = path.substring(0, path.lastIndexOf('/') + 1);
                Set<String> copied = SupportFiles.withDependencies(List.of(path));
                softly.assertThat(named.matcher(Files.readString(file))
                                .results()
                                .map(found -> found.group(1) != null
                                        ? found.group(1).replace('.', '/')
                                        : folder + found.group(2))
                                .filter(other ->
                                        Files.exists(TEMPLATES.resolve(other + ".java")) && !copied.contains(other)))
                        .as(path)
                        .isEmpty();
            }
        }
        softly.assertAll();
    }
}
