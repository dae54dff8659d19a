package dev.joingen.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.joingen.emit.ProfileClass;
import dev.joingen.generate.Generator;
import dev.joingen.generate.Jdk;
import dev.joingen.generate.ScratchBuild;
import dev.joingen.model.Endpoint;
import dev.joingen.plan.Plan;
import dev.joingen.plan.SidePlan;
import dev.joingen.relation.Input;
import dev.joingen.support.profile.Findings;
import dev.joingen.template.SupportFiles;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One run of a profile, in a JVM of its own.
 *
 * @param workingFolder what the spec's paths are relative to
 * @param rows the most of each input
 * @param seconds for how long at most it reads
 * @param flags the job's
 */
public record ProfileRun(
        ScratchBuild build, Path workingFolder, int rows, int seconds, List<String> jvmOptions, List<String> flags) {
    private static final int LINES_OF_A_FAILURE = 15;

    /** The message of its exception is for the user. */
    public Report report(Generator.Generated generated, Plan plan, String version) throws IOException {
        return new Reporter(plan, measure(generated, plan, version), input -> isHeldBack(plan, input)).report();
    }

    /** The figures alone. */
    public Findings measure(Generator.Generated generated, Plan plan, String version) throws IOException {
        ProfileClass main = new ProfileClass(plan);
        String source = main.emit(new Subjects(plan).judged(), input -> isHeldBack(plan, input));
        Map<String, String> sources =
                new TreeMap<>(new SupportFiles(plan.supportPackage(), version).neededBy(List.of(source)));
        sources.put(main.name().reflectionName().replace('.', '/') + ".java", source);
        build.compile(generated, sources);

        Path findings = build.folder().resolve("findings").toAbsolutePath();
        Path log = build.folder().resolve("job.log");
        List<String> arguments = new ArrayList<>(jvmOptions);
        arguments.addAll(List.of(
                main.name().reflectionName(), findings.toString(), Integer.toString(rows), Integer.toString(seconds)));
        arguments.addAll(flags);
        if (Jdk.run(build.java(arguments, log).directory(workingFolder.toFile())) != 0) {
            throw new IOException(failure(log));
        }
        return read(findings, plan.supportPackage());
    }

    private boolean isHeldBack(Plan plan, Input input) {
        Endpoint source = requireNonNull(input.source());
        boolean versions = plan.inputs().stream()
                .anyMatch(side -> side.input().equals(input) && side.role() == SidePlan.Role.VERSIONS);
        return source.kind() == Endpoint.Kind.JDBC
                || (source.kind() == Endpoint.Kind.FILE
                        && !source.isEndless()
                        && !flags.contains("--as-stream")
                        && (versions
                                || (plan.spec().readsOnlyFiles() && !plan.spec().isEndless())));
    }

    private static String failure(Path log) throws IOException {
        return new String(Files.readAllBytes(log), UTF_8)
                        .replaceFirst("(?s).*Exception in thread \"main\" (\\S+JobException: )?", "")
                        .lines()
                        .filter(line -> !line.isBlank() && !line.startsWith("\t") && !line.startsWith("["))
                        .limit(LINES_OF_A_FAILURE)
                        .collect(joining("\n"))
                + "\nThe whole log is " + log;
    }

    /** The file has the classes under the project's support package. Java compares only their simple names. */
    private static Findings read(Path file, String supportPackage) throws IOException {
        String theirs = supportPackage + ".profile.";
        try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file))) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
                return type.getName().startsWith(theirs)
                        ? Class.forName(Findings.class.getPackageName() + "."
                                + type.getName().substring(theirs.length()))
                        : super.resolveClass(type);
            }
        }) {
            return (Findings) in.readObject();
        } catch (ClassNotFoundException e) {
            throw new IOException("cannot read " + file + ": " + e, e);
        }
    }
}
