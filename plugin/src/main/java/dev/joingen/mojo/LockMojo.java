package dev.joingen.mojo;

import dev.joingen.compat.Lock;
import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.generate.Generator;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Records what the specs' savepoints depend on, so that generate can stop a change that would break them. */
@Mojo(name = "lock", requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME, threadSafe = true)
public final class LockMojo extends SpecMojo {
    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        Generator.Generated generated = compile();
        if (generated.plans().isEmpty() && !lockFile().exists()) {
            getLog().info("No specs in " + specDirectory);
            return;
        }
        Lock lock = Lock.of(generated.plans(), flinkVersion());
        verdicts(generated).stream()
                .filter(verdict -> verdict.severity() == Diagnostic.Severity.ERROR)
                .forEach(verdict -> getLog().warn(verdict.headline()));
        try {
            Files.writeString(lockFile().toPath(), lock.text());
        } catch (IOException e) {
            throw new MojoExecutionException("Cannot write " + lockFile() + ": " + e, e);
        }
        getLog().info("Wrote " + lockFile() + ". Commit it.");
    }
}
