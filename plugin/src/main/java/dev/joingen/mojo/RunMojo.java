package dev.joingen.mojo;

import dev.joingen.diagnostic.Hints;
import dev.joingen.generate.Jdk;
import dev.joingen.model.JavaNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Execute;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** Builds the project, and runs one of its jobs on an embedded Flink, in a JVM of its own. */
@Mojo(name = "run", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
@Execute(phase = LifecyclePhase.PROCESS_CLASSES)
public final class RunMojo extends ForkingMojo {
    private static final Pattern ARGUMENT = Pattern.compile("(?:[^\\s'\"]++|'[^']*+'|\"[^\"]*+\")++");
    private static final Pattern QUOTED = Pattern.compile("'([^']*)'|\"([^\"]*)\"");

    /** The spec's name, such as OrderPayments. It may be left out where the project has one job. */
    @Parameter(property = "job")
    private @Nullable String job;

    /** The job's flags, such as "--parallelism 2 --param in=data". Quotes keep a value with spaces whole. */
    @Parameter(property = "args")
    private @Nullable String args;

    /** Options for the job's JVM, such as "-Xmx4g". */
    @Parameter(property = "jvmArgs")
    private @Nullable String jvmArgs;

    @Inject
    public RunMojo(ToolchainManager toolchains) {
        super(toolchains);
    }

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        String mainClass = choose(compile().jobs(), job);
        List<String> arguments = new ArrayList<>(split(jvmArgs));
        arguments.add(mainClass);
        arguments.addAll(split(args));
        try {
            if (Jdk.run(jdk().java(jobClassPath(), arguments)
                            .directory(project.getBasedir())
                            .inheritIO())
                    != 0) {
                throw new MojoFailureException(mainClass + " failed; see above.");
            }
        } catch (IOException e) {
            throw new MojoExecutionException("Cannot run the job's JVM: " + e.getMessage(), e);
        }
    }

    static String choose(List<String> jobs, @Nullable String wanted) throws MojoFailureException {
        if (jobs.isEmpty()) {
            throw new MojoFailureException(
                    "The project has no job. A spec gives one when each of its inputs has a source.");
        }
        List<String> found = jobs.stream()
                .filter(name -> wanted == null || isCalled(name, wanted))
                .toList();
        if (found.size() == 1) {
            return found.get(0);
        }
        List<String> names =
                jobs.stream().map(name -> name.replaceAll("^.*\\.|Job$", "")).toList();
        if (wanted != null && found.isEmpty()) {
            throw new MojoFailureException("The project has no job '" + wanted + "'; " + Hints.choose(wanted, names));
        }
        throw new MojoFailureException(
                "Say which job to run, with -Djob= and one of: " + String.join(", ", wanted == null ? names : found));
    }

    private static boolean isCalled(String jobClass, String wanted) {
        return Stream.of(wanted, wanted + "Job", JavaNames.upperCamel(wanted) + "Job")
                .anyMatch(name -> jobClass.equals(name) || jobClass.endsWith("." + name));
    }

    static List<String> split(@Nullable String line) throws MojoFailureException {
        if (line == null) {
            return List.of();
        }
        if (!ARGUMENT.matcher(line).replaceAll("").isBlank()) {
            throw new MojoFailureException("A quote in args or jvmArgs is not closed.");
        }
        return ARGUMENT.matcher(line)
                .results()
                .map(found -> QUOTED.matcher(found.group()).replaceAll("$1$2"))
                .toList();
    }
}
