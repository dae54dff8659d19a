package dev.joingen.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.compat.Lock;
import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.generate.Generator;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * One version of a job, in a class loader of its own, so that one test can run several versions. It reads the folders {@code l}
 * and {@code r}, and prints its rejects.
 */
record Release(Generator.Generated generated, Path classes) {
    private static final Path HOME = Path.of("target", "releases").toAbsolutePath();
    private static final Path SUPPORT = HOME.resolve("support");
    private static final Set<String> COMPILED = new HashSet<>();
    private static final Map<String, Release> KNOWN = new HashMap<>();

    /** What a run has printed, and the savepoint that it has stopped with. */
    record Run(List<JsonNode> rows, String savepoint) {}

    static synchronized Release of(String spec) throws IOException {
        if (!KNOWN.containsKey(spec)) {
            Generator.Generated generated =
                    new Generator("released", "test").generate(List.of(new SourceFile("pairs.yaml", spec)));
            assertThat(generated.errors())
                    .as(() -> generated.diagnostics().stream()
                            .map(Diagnostic::render)
                            .collect(joining("\n")))
                    .isZero();
            Release release =
                    new Release(generated, Files.createTempDirectory(Files.createDirectories(HOME), "release-"));
            release.compile(SUPPORT, path -> path.contains("/support/") && COMPILED.add(path));
            release.compile(release.classes, path -> !path.contains("/support/"));
            for (Map.Entry<String, String> resource : generated.resources().entrySet()) {
                Build.write(release.classes.resolve(resource.getKey()), resource.getValue());
            }
            KNOWN.put(spec, release);
        }
        return KNOWN.get(spec);
    }

    private void compile(Path folder, Predicate<String> wanted) throws IOException {
        List<String> files = new ArrayList<>();
        for (Map.Entry<String, String> source : generated.sources().entrySet()) {
            if (wanted.test(source.getKey())) {
                files.add(Build.write(classes.resolve("sources").resolve(source.getKey()), source.getValue())
                        .toString());
            }
        }
        String classPath = SUPPORT + File.pathSeparator + System.getProperty("java.class.path");
        Stream<String> options =
                Stream.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString(), "-cp", classPath);
        assertThat(
                        files.isEmpty()
                                ? 0
                                : ToolProvider.getSystemJavaCompiler()
                                        .run(
                                                null,
                                                null,
                                                null,
                                                Stream.concat(options, files.stream())
                                                        .toArray(String[]::new)))
                .isZero();
    }

    /** Whether the lock of the earlier release lets this one through. */
    boolean mayFollow(Release earlier) {
        SourceFile lock = new SourceFile(
                "joingen.lock", Lock.of(earlier.generated.plans(), "2").text());
        return generated.against(lock, "2").stream()
                .noneMatch(verdict -> verdict.severity() == Diagnostic.Severity.ERROR);
    }

    /** Gives each input one more file, and stops once the job has read both. To drain is to end the inputs first. */
    Run run(LocalCluster cluster, Path dir, List<String> lefts, List<String> rights, boolean drain, String... flags)
            throws Exception {
        for (Map.Entry<String, List<String>> input :
                Map.of("l", lefts, "r", rights).entrySet()) {
            Path folder = Files.createDirectories(dir.resolve(input.getKey()));
            Files.write(
                    folder.resolve(UUID.randomUUID() + ".jsonl"),
                    Stream.concat(input.getValue().stream(), Stream.of("the end"))
                            .toList());
        }
        URL[] urls = {classes.toUri().toURL(), SUPPORT.toUri().toURL()};
        Stream<String> options = Stream.of(
                "--as-stream",
                "--conf=restart-strategy.type=none",
                "--conf=pipeline.classpaths=" + urls[0] + ";" + urls[1]);
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream before = System.out;
        System.setOut(new PrintStream(printed, true, UTF_8));
        try (URLClassLoader loader = new URLClassLoader(urls, getClass().getClassLoader());
                Jobs.Running job = Jobs.start(
                        loader.loadClass(generated.jobs().get(0)),
                        dir,
                        Stream.concat(options, Stream.of(flags)).toArray(String[]::new))) {
            job.await(
                    "the ends of both files",
                    () -> printed.toString(UTF_8)
                                    .lines()
                                    .filter(line -> line.contains("the end"))
                                    .count()
                            == 2);
            String savepoint = cluster.stop(job, dir.resolve("savepoints"), drain);
            List<JsonNode> rows = new ArrayList<>();
            for (String line : printed.toString(UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("{") && !line.startsWith("{\"input\""))
                    .toList()) {
                rows.add(Jobs.JSON.readTree(line));
            }
            return new Run(rows, savepoint);
        } finally {
            System.setOut(before);
        }
    }
}
