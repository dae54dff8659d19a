package dev.joingen.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joingen.emit.TestsClass;
import dev.joingen.generate.Generator;
import dev.joingen.generate.Jvm;
import dev.joingen.plan.Plan;
import dev.joingen.relation.SpecTest;
import dev.joingen.template.SupportFiles;
import dev.joingen.template.Template;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * One run of the specs' tests.
 *
 * @param folder for its sources, classes and log
 * @param classPath the project's, with Flink
 * @param compiled whether that has the classes of the specs as they are now
 */
public record TestRun(Path folder, List<String> classPath, boolean compiled) {

    /** Runs those that are wanted, in one JVM for each support package. */
    public List<Outcome> run(Generator.Generated generated, BiPredicate<Plan, SpecTest> wanted, String version)
            throws IOException {
        Map<String, List<String>> suites = new TreeMap<>();
        Map<String, String> sources = new TreeMap<>();
        for (Plan plan : generated.plans()) {
            List<SpecTest> tests = plan.spec().tests().stream()
                    .filter(test -> wanted.test(plan, test))
                    .toList();
            if (!tests.isEmpty()) {
                TestsClass type = new TestsClass(plan);
                String source = type.emit(tests);
                suites.computeIfAbsent(plan.supportPackage(), absent -> new ArrayList<>())
                        .add(type.name().reflectionName());
                sources.put(type.name().reflectionName().replace('.', '/') + ".java", source);
                sources.putAll(new SupportFiles(plan.supportPackage(), version).neededBy(List.of(source)));
            }
        }
        if (suites.isEmpty()) {
            return List.of();
        }
        generated.sources().keySet().forEach(sources::remove);
        deleteFolder();
        if (!compiled) {
            sources.putAll(generated.sources());
            write(classes(), generated.resources());
        }
        compile(write(folder.resolve("sources"), sources));
        List<Outcome> outcomes = new ArrayList<>();
        for (Map.Entry<String, List<String>> suite : suites.entrySet()) {
            outcomes.addAll(play(suite.getKey(), suite.getValue()));
        }
        return outcomes;
    }

    private Path classes() {
        return folder.resolve("classes");
    }

    private void deleteFolder() throws IOException {
        try (Stream<Path> old = Files.walk(Files.createDirectories(folder))) {
            for (Path path : old.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    private static List<String> write(Path root, Map<String, String> files) throws IOException {
        List<String> paths = new ArrayList<>();
        for (Map.Entry<String, String> file : files.entrySet()) {
            Path path = root.resolve(file.getKey());
            Files.createDirectories(requireNonNull(path.getParent()));
            paths.add(Files.writeString(path, file.getValue()).toString());
        }
        return paths;
    }

    private void compile(List<String> files) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new IOException("Maven must run on a JDK to compile the specs' tests");
        }
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none",
                "-nowarn",
                "-encoding",
                "UTF-8",
                "-d",
                classes().toString(),
                "-cp",
                String.join(File.pathSeparator, classPath)));
        arguments.addAll(files);
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        if (compiler.run(null, messages, messages, arguments.toArray(String[]::new)) != 0) {
            throw new IOException(
                    "they do not compile" + (compiled ? "" : "; if the specs use classes of this project, run mvn test")
                            + ":\n" + messages.toString(UTF_8));
        }
    }

    private List<Outcome> play(String supportPackage, List<String> suites) throws IOException {
        Path results = folder.resolve(supportPackage + ".results");
        Path log = folder.resolve(supportPackage + ".log");
        // Tests are short, so a quick start counts for more than fast code.
        List<String> arguments = new ArrayList<>(List.of(
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                Template.SUITE.in(supportPackage).reflectionName(),
                results.toString()));
        arguments.addAll(suites);
        List<String> path = Stream.concat(Stream.of(classes().toString()), classPath.stream())
                .toList();
        if (Jvm.run(Jvm.of(path, arguments).redirectErrorStream(true).redirectOutput(log.toFile())) != 0) {
            throw new IOException("their JVM failed; see " + log);
        }
        List<Outcome> outcomes = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(Files.readAllBytes(results)); in.hasRemaining(); ) {
            outcomes.add(new Outcome(text(in), text(in), Long.parseLong(text(in)), text(in), text(in)));
        }
        return outcomes;
    }

    private static String text(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return new String(bytes, UTF_8);
    }
}
