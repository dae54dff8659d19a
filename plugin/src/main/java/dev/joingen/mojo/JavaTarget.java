package dev.joingen.mojo;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** The version of Java that a project is compiled for. Generated code has records, so it needs 17. */
final class JavaTarget {
    private static final int NEEDED = 17;

    private JavaTarget() {}

    /** Unless the project is sure to be compiled for an older Java, nothing is said. */
    static void check(MavenProject project) throws MojoFailureException {
        Plugin compiler = project.getPlugin("org.apache.maven.plugins:maven-compiler-plugin");
        if (compiler == null || isOverridden(compiler)) {
            return;
        }
        // Without either, the compiler plugin takes Java 8 or older.
        String level = setting(project, compiler, "release")
                .or(() -> setting(project, compiler, "source"))
                .orElse("8")
                .replaceFirst("^1\\.", "");
        if (level.matches("\\d{1,2}") && Integer.parseInt(level) < NEEDED) {
            throw new MojoFailureException(
                    "Generated code needs Java " + NEEDED + ", but the project is compiled for Java " + level
                            + ": set maven.compiler.release to " + NEEDED + " or more.");
        }
    }

    /** Arguments can name another level, and an execution that is turned off leaves the work to some other compiler. */
    private static boolean isOverridden(Plugin compiler) {
        return configurations(compiler)
                        .anyMatch(options -> options.toString().matches("(?s).*[>\\s]--?(release|source)\\b.*"))
                || compiler.getExecutions().stream().anyMatch(execution -> "none".equals(execution.getPhase()));
    }

    private static Optional<String> setting(MavenProject project, Plugin compiler, String name) {
        String property = "maven.compiler." + name;
        return Stream.concat(
                        configurations(compiler)
                                .map(options -> options.getChild(name))
                                .filter(Objects::nonNull)
                                .map(Xpp3Dom::getValue),
                        Stream.of(
                                System.getProperty(property),
                                project.getProperties().getProperty(property)))
                .filter(value -> value != null && !value.isBlank())
                .map(String::strip)
                .findFirst();
    }

    /** That of the execution which compiles the main sources comes first, since it wins. */
    private static Stream<Xpp3Dom> configurations(Plugin compiler) {
        return Stream.concat(
                        compiler.getExecutions().stream()
                                .filter(execution -> execution.getId().equals("default-compile"))
                                .map(execution -> execution.getConfiguration()),
                        Stream.ofNullable(compiler.getConfiguration()))
                .filter(Xpp3Dom.class::isInstance)
                .map(Xpp3Dom.class::cast);
    }
}
