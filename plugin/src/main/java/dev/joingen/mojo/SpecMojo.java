package dev.joingen.mojo;

import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.generate.Generator;
import dev.joingen.generate.SpecFolder;
import dev.joingen.generate.Versions;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** A goal that works on the project's specs. */
abstract class SpecMojo extends AbstractMojo {
    /** Where the specs are: all .yaml and .yml files, at any depth. */
    @Parameter(property = "joingen.specDirectory", defaultValue = "${project.basedir}/src/main/joins")
    File specDirectory;

    /** The package for specs that name none. By default, the project's groupId followed by ".joins". */
    @Parameter(property = "joingen.defaultPackage")
    @Nullable
    String defaultPackage;

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    /** Compiles the specs. Errors are logged all together, and then fail the build. */
    final Generator.Generated compile() throws MojoExecutionException, MojoFailureException {
        List<SourceFile> specs;
        try {
            specs = SpecFolder.read(specDirectory.toPath(), project.getBasedir().toPath());
        } catch (IOException | UncheckedIOException e) {
            throw new MojoExecutionException("Cannot read the specs in " + specDirectory + ": " + e, e);
        }
        String packageName = defaultPackage != null ? defaultPackage : Generator.packageFor(project.getGroupId());
        Generator.Generated generated = new Generator(packageName, Versions.of("joingen")).generate(specs);
        if (generated.errors() > 0) {
            log(generated.diagnostics());
            throw new MojoFailureException(
                    generated.errors() == 1
                            ? "A spec has an error; see above."
                            : "The specs have " + generated.errors() + " errors; see above.");
        }
        return generated;
    }

    final void log(List<Diagnostic> diagnostics) {
        for (Diagnostic diagnostic : diagnostics) {
            if (diagnostic.severity() == Diagnostic.Severity.ERROR) {
                getLog().error(diagnostic.render());
            } else {
                getLog().warn(diagnostic.render());
            }
        }
    }
}
