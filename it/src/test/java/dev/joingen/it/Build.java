package dev.joingen.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.generate.Generator;
import dev.joingen.generate.ProjectFiles;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Generates specs and compiles them, with every warning an error, onto this JVM's class path. */
final class Build {
    static final String PACKAGE = "generated";

    private static final Path CLASSES = Path.of("target", "test-classes");
    private static final Path SOURCES = Path.of("target", "test-specs", System.getProperty("joingen.fork", "ide"));

    /** Several JVMs share the class path, so a file gets there only when it is whole. */
    private static final Path STAGED = SOURCES.resolve("classes");

    private static final Path CLAIMS = SOURCES.resolveSibling("run-"
            + System.getProperty("joingen.run", UUID.randomUUID().toString()).replace(':', '-'));

    /** The files compiled so far. A class that the JVM has loaded cannot be replaced, so names must not repeat. */
    private static final Map<String, String> COMPILED = new HashMap<>();

    private Build() {}

    static Generator.Generated generate(Map<String, String> specs) {
        List<SourceFile> files = new TreeMap<>(specs)
                .entrySet().stream()
                        .map(spec -> new SourceFile(spec.getKey() + ".yaml", spec.getValue()))
                        .toList();
        List<Path> classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .map(Path::of)
                .toList();
        try (ProjectFiles project = new ProjectFiles(Path.of(""), List.of(), classPath)) {
            return new Generator(PACKAGE, "test").generate(files, null, project);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each spec by the name of its classes. */
    static synchronized Generator.Generated compile(Map<String, String> specs) throws IOException {
        Generator.Generated generated = generate(specs);
        assertThat(generated.errors())
                .as(() ->
                        generated.diagnostics().stream().map(Diagnostic::render).collect(joining("\n")))
                .isZero();
        List<String> arguments = new ArrayList<>(List.of(
                "-Xlint:all,-classfile,-path",
                "-Werror",
                "-Xdoclint:all,-missing",
                "-proc:none",
                "-implicit:none",
                "-encoding",
                "UTF-8",
                "-d",
                Files.createDirectories(STAGED).toString()));
        for (Map.Entry<String, String> source : generated.sources().entrySet()) {
            String before = COMPILED.putIfAbsent(source.getKey(), source.getValue());
            if (before == null) {
                arguments.add(write(SOURCES.resolve(source.getKey()), source.getValue())
                        .toString());
            } else {
                assertThat(source.getValue())
                        .as("%s, compiled before", source.getKey())
                        .isEqualTo(before);
            }
        }
        for (Map.Entry<String, String> resource : generated.resources().entrySet()) {
            write(STAGED.resolve(resource.getKey()), resource.getValue());
        }
        if (arguments.get(arguments.size() - 1).endsWith(".java")) {
            ByteArrayOutputStream messages = new ByteArrayOutputStream();
            int status = ToolProvider.getSystemJavaCompiler()
                    .run(null, messages, messages, arguments.toArray(String[]::new));
            if (status != 0) {
                COMPILED.keySet()
                        .removeIf(
                                path -> arguments.contains(SOURCES.resolve(path).toString()));
            }
            assertThat(status).as(messages.toString(UTF_8)).isZero();
        }
        for (Map.Entry<String, String> source : generated.sources().entrySet()) {
            claim(source.getKey(), source.getValue());
        }
        publish();
        return generated;
    }

    /** Fails if another JVM of this run has compiled something else under the name. */
    private static void claim(String path, String source) throws IOException {
        Path claim = CLAIMS.resolve(path);
        Files.createDirectories(claim.getParent());
        try {
            if (!Files.exists(claim)) {
                Files.createLink(claim, write(SOURCES.resolve("claim-" + UUID.randomUUID()), source));
            }
        } catch (FileAlreadyExistsException sooner) {
            // The other JVM's stands.
        }
        assertThat(source).as("%s, compiled by another JVM", path).isEqualTo(Files.readString(claim));
    }

    private static void publish() throws IOException {
        try (Stream<Path> files = Files.walk(STAGED)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path published = CLASSES.resolve(STAGED.relativize(file));
                Files.createDirectories(published.getParent());
                Files.move(file, published, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
