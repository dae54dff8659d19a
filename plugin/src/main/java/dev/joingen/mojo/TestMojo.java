package dev.joingen.mojo;

import dev.joingen.generate.ScratchBuild;
import dev.joingen.generate.Versions;
import dev.joingen.testing.Outcome;
import dev.joingen.testing.SurefireReport;
import dev.joingen.testing.TestRun;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import javax.inject.Inject;
import org.apache.maven.artifact.DependencyResolutionRequiredException;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** Runs the specs' tests against the generated code, without their sources and sinks. */
@Mojo(
        name = "test",
        defaultPhase = LifecyclePhase.TEST,
        requiresDependencyResolution = ResolutionScope.TEST,
        threadSafe = true)
public final class TestMojo extends ForkingMojo {

    /** Runs no test. */
    @Parameter(property = "skipTests", defaultValue = "false")
    private boolean skipTests;

    /** Runs no test. */
    @Parameter(property = "maven.test.skip", defaultValue = "false")
    private boolean skip;

    /** Lets the build go on after a test has failed. */
    @Parameter(property = "maven.test.failure.ignore", defaultValue = "false")
    private boolean testFailureIgnore;

    /** Runs only the tests that have this text in their name, or whose spec has this name. */
    @Parameter(property = "joingen.test")
    private @Nullable String only;

    /** Where the reports go, in Surefire's format. */
    @Parameter(defaultValue = "${project.build.directory}/surefire-reports")
    private File reportsDirectory;

    @Inject
    public TestMojo(ToolchainManager toolchains) {
        super(toolchains);
    }

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        if (skipTests || skip) {
            getLog().info("Tests are skipped.");
            return;
        }
        List<Outcome> outcomes;
        try {
            // The compiler gives the artifact its file. Without that, the goal runs alone and the classes may be old.
            TestRun run = new TestRun(new ScratchBuild(
                    jdk(),
                    buildFolder().resolve("joingen-test"),
                    project.getTestClasspathElements(),
                    project.getArtifact().getFile() != null));
            outcomes = run.run(
                    compile(),
                    (plan, test) -> only == null
                            || test.name().contains(only)
                            || plan.spec().name().equals(only),
                    Versions.of("joingen"));
            for (SurefireReport report : SurefireReport.of(outcomes)) {
                report.writeTo(reportsDirectory.toPath());
                getLog().info(report.summary());
            }
        } catch (IOException | DependencyResolutionRequiredException e) {
            throw new MojoExecutionException("Cannot run the specs' tests: " + e.getMessage(), e);
        }
        if (outcomes.isEmpty()) {
            getLog().info(only == null ? "The specs have no tests." : "No test or spec has the name '" + only + "'.");
        }
        List<Outcome> failed =
                outcomes.stream().filter(outcome -> !outcome.passed()).toList();
        failed.forEach(outcome -> getLog().error(outcome.message()
                .replaceFirst(
                        ": ",
                        Matcher.quoteReplacement(": test '" + outcome.name().replaceAll("\\p{Cc}", " ") + "': "))));
        if (!failed.isEmpty() && !testFailureIgnore) {
            throw new MojoFailureException(failed.size() + " of " + outcomes.size() + " spec tests failed; see above.");
        }
    }
}
