package dev.joingen.mojo;

import dev.joingen.explain.Explanation;
import dev.joingen.explain.Page;
import dev.joingen.explain.Rates;
import dev.joingen.generate.Generator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Says what each spec's job will do, and writes a page with pictures. */
@Mojo(name = "explain", requiresDependencyResolution = ResolutionScope.COMPILE, threadSafe = true)
public final class ExplainMojo extends SpecMojo {
    /** How fast the inputs' rows come, such as "orders=5000/s,payments=20/m", for an estimate of the state's size. */
    @Parameter(property = "rate")
    private @Nullable String rate;

    /** For that estimate, the usual length of a string. */
    @Parameter(property = "length", defaultValue = "20")
    private int length;

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        Generator.Generated generated = compile();
        log(generated.diagnostics());
        if (generated.plans().isEmpty()) {
            getLog().info("No specs in " + specDirectory);
            return;
        }
        Rates rates;
        try {
            rates = Rates.parse(rate, length, generated.plans());
        } catch (IllegalArgumentException e) {
            throw new MojoFailureException(e.getMessage(), e);
        }
        List<Explanation> all = generated.plans().stream()
                .map(plan -> new Explanation(plan, rates))
                .toList();
        all.forEach(explanation -> getLog().info("\n" + explanation.text()));
        Path page = buildFolder().resolve("joingen-explain.html");
        try {
            Files.createDirectories(buildFolder());
            Files.writeString(page, Page.of(all));
        } catch (IOException e) {
            throw new MojoExecutionException("Cannot write " + page + ": " + e, e);
        }
        getLog().info("With pictures: " + page.toUri());
    }
}
