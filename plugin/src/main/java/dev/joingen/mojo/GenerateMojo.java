package dev.joingen.mojo;

import static java.util.stream.Collectors.joining;

import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.generate.ClassPath;
import dev.joingen.generate.Generator;
import dev.joingen.generate.Libraries;
import dev.joingen.generate.OutputFolder;
import dev.joingen.generate.Schema;
import dev.joingen.generate.SpecFolder;
import dev.joingen.generate.Versions;
import dev.joingen.plan.Plan;
import dev.joingen.template.Library;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.sonatype.plexus.build.incremental.BuildContext;
import org.sonatype.plexus.build.incremental.DefaultBuildContext;

/** Checks every spec, and writes its Flink classes into a source root of the project. */
@Mojo(
        name = "generate",
        defaultPhase = LifecyclePhase.GENERATE_SOURCES,
        requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
        threadSafe = true)
public final class GenerateMojo extends SpecMojo {
    /** Where the generated sources go. */
    @Parameter(
            property = "joingen.outputDirectory",
            defaultValue = "${project.build.directory}/generated-sources/joingen")
    private File outputDirectory;

    /** Where generated resources go. */
    @Parameter(
            property = "joingen.resourceDirectory",
            defaultValue = "${project.build.directory}/generated-resources/joingen")
    private File resourceDirectory;

    /** Generates nothing. Sources from an earlier build are still compiled. */
    @Parameter(property = "joingen.skip", defaultValue = "false")
    private boolean skip;

    private final BuildContext ide;

    @Inject
    public GenerateMojo(BuildContext ide) {
        this.ide = ide;
    }

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        if (skip) {
            getLog().info("Skipped.");
        } else if (!ide.isIncremental()
                || !outputDirectory.isDirectory()
                || Stream.of(specDirectory, lockFile(), project.getFile(), new File(project.getBasedir(), "src/main"))
                        .anyMatch(ide::hasDelta)) {
            removeMessages();
            generate();
            Stream.of(outputDirectory, resourceDirectory).forEach(ide::refresh);
        }
        project.addCompileSourceRoot(outputDirectory.getPath());
        if (resourceDirectory.isDirectory()) {
            Resource resources = new Resource();
            resources.setDirectory(resourceDirectory.getPath());
            resources.addExclude(".joingen/**");
            project.addResource(resources);
        }
    }

    private void generate() throws MojoExecutionException, MojoFailureException {
        Generator.Generated generated = compile();
        log(generated.diagnostics());
        List<Diagnostic> verdicts = verdicts(generated);
        log(verdicts);
        if (verdicts.stream().anyMatch(verdict -> verdict.severity() == Diagnostic.Severity.ERROR)) {
            throw new MojoFailureException("A change would break a job's savepoints; see above.");
        }
        String owner = project.getBasedir()
                .toPath()
                .toAbsolutePath()
                .relativize(specDirectory.toPath().toAbsolutePath())
                .toString();
        try {
            checkDependencies(generated);
            if (!generated.plans().isEmpty()) {
                JavaTarget.check(project);
            }
            Schema.writeTo(buildFolder());
            OutputFolder.Changes changes = writeSources(generated, new OutputFolder(outputDirectory.toPath(), owner));
            new OutputFolder(resourceDirectory.toPath(), owner).sync(generated.resources());
            getLog().info(
                            generated.plans().isEmpty()
                                    ? "No specs in " + specDirectory
                                    : "%s: %d files written, %d unchanged, %d removed"
                                            .formatted(
                                                    generated.plans().size() == 1
                                                            ? "1 spec"
                                                            : generated.plans().size() + " specs",
                                                    changes.written().size(),
                                                    generated.sources().size()
                                                            - changes.written().size(),
                                                    changes.removed()));
        } catch (IOException e) {
            throw new MojoExecutionException("Cannot write to " + outputDirectory + ": " + e, e);
        }
        setProperties(generated);
    }

    /** A build that compiles the support classes apart does not see that the others depend on them. */
    private OutputFolder.Changes writeSources(Generator.Generated generated, OutputFolder folder) throws IOException {
        OutputFolder.Changes changes = folder.sync(encoded(generated.sources()));
        String support = supportFolder(generated).orElse("") + "/";
        if (changes.written().stream().anyMatch(file -> file.startsWith(support))) {
            folder.touch(generated.sources().keySet().stream()
                    .filter(file -> !file.startsWith(support))
                    .toList());
        }
        return changes;
    }

    private static Optional<String> supportFolder(Generator.Generated generated) {
        return generated.plans().stream()
                .findFirst()
                .map(plan -> plan.supportPackage().replace('.', '/'));
    }

    /** Sets the properties that the starter's pom uses, unless the project does. */
    private void setProperties(Generator.Generated generated) {
        Properties properties = project.getProperties();
        generated.jobs().stream().findFirst().ifPresent(job -> properties.putIfAbsent("joingen.mainClass", job));
        supportFolder(generated).ifPresent(folder -> properties.putIfAbsent("joingen.supportFolder", folder));
        String provided = project.getArtifacts().stream()
                .filter(artifact -> Artifact.SCOPE_PROVIDED.equals(artifact.getScope()) && artifact.getFile() != null)
                .map(artifact -> "flink-lib/" + artifact.getFile().getName())
                .collect(joining(" "));
        properties.putIfAbsent("joingen.flinkLib", provided);
    }

    /** Unless the compiler is known to read UTF-8, other characters than ASCII are written as escapes. */
    private SortedMap<String, String> encoded(SortedMap<String, String> sources) {
        if (project.getProperties()
                .getProperty("project.build.sourceEncoding", "")
                .matches("(?i)UTF-?8")) {
            return sources;
        }
        SortedMap<String, String> ascii = new TreeMap<>(sources);
        ascii.replaceAll((path, text) -> text.chars()
                .mapToObj(c -> c < 0x80 ? Character.toString(c) : "\\u%04x".formatted(c))
                .collect(joining()));
        return ascii;
    }

    private void checkDependencies(Generator.Generated generated) throws IOException, MojoFailureException {
        try (ClassPath classPath = new ClassPath(dependencies())) {
            List<Library> missing = Libraries.missing(generated.sources().values(), classPath);
            if (!missing.isEmpty()) {
                getLog().error("The specs need libraries that the project lacks. Add to <dependencies>:\n"
                        + missing.stream()
                                .map(library -> Libraries.dependency(library, flinkVersion()))
                                .collect(joining("\n")));
                throw new MojoFailureException("The project lacks "
                        + missing.stream().map(Library::artifact).collect(joining(", ")) + "; see above.");
            }
            for (String name : generated.plans().stream()
                    .map(Plan::supportPackage)
                    .distinct()
                    .toList()) {
                List<String> others = classPath.otherSupport(name, Versions.of("joingen"));
                if (!others.isEmpty()) {
                    throw new MojoFailureException(others.get(0) + " has the package " + name + " from another"
                            + " version of joingen. Build both with one version, or give these specs another package.");
                }
            }
        }
    }

    /** An IDE shows these at their lines. Maven's own context would only log them a second time. */
    @Override
    void log(List<Diagnostic> diagnostics) {
        super.log(diagnostics);
        for (Diagnostic one : inIde() ? diagnostics : List.<Diagnostic>of()) {
            ide.addMessage(
                    new File(project.getBasedir(), one.span().file().path()),
                    one.span().line(),
                    one.span().column(),
                    one.message() + (one.hint() == null ? "" : "; " + one.hint()),
                    one.severity() == Diagnostic.Severity.ERROR
                            ? BuildContext.SEVERITY_ERROR
                            : BuildContext.SEVERITY_WARNING,
                    null);
        }
    }

    private boolean inIde() {
        return !(ide instanceof DefaultBuildContext);
    }

    private void removeMessages() throws MojoExecutionException {
        ide.removeMessages(lockFile());
        try {
            SpecFolder.find(specDirectory.toPath()).forEach(spec -> ide.removeMessages(spec.toFile()));
        } catch (IOException | UncheckedIOException e) {
            throw new MojoExecutionException("Cannot read the specs in " + specDirectory + ": " + e, e);
        }
    }
}
