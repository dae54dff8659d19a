package dev.joingen.mojo;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.generate.ScriptImporter;
import dev.joingen.generate.SpecFolder;
import dev.joingen.generate.Versions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.jspecify.annotations.Nullable;

/** Turns Flink SQL scripts into specs. It never overwrites a file. */
@Mojo(name = "import", threadSafe = true)
public final class ImportMojo extends SpecMojo {
    /** A script, or a folder of them. Each NAME.sql becomes NAME.yaml among the specs. */
    @Parameter(property = "sql")
    private @Nullable File sql;

    @Parameter(defaultValue = "${repositorySystemSession}", readonly = true, required = true)
    private RepositorySystemSession session;

    private final RepositorySystem repositories;

    @Inject
    public ImportMojo(RepositorySystem repositories) {
        this.repositories = repositories;
    }

    @Override
    public void execute() throws MojoExecutionException, MojoFailureException {
        if (sql == null || !sql.exists()) {
            throw new MojoFailureException((sql == null ? "" : "There is no " + sql + ". ")
                    + "Name a script or a folder of them, such as -Dsql=orders.sql");
        }
        int failed = 0;
        try (ScriptImporter.ParserLoader loader = new ScriptImporter.ParserLoader(parser())) {
            ScriptImporter importer = ScriptImporter.loadedBy(loader);
            for (Path script : scripts(sql.toPath())) {
                failed += imports(importer, script) ? 0 : 1;
            }
        } catch (IOException | ReflectiveOperationException | DependencyResolutionException e) {
            throw new MojoExecutionException("Cannot import " + sql + ": " + e, e);
        }
        if (failed > 0) {
            throw new MojoFailureException(
                    (failed == 1 ? "A script was" : failed + " scripts were") + " not imported; see above.");
        }
    }

    private List<Path> parser() throws DependencyResolutionException {
        Dependency parser = new Dependency(
                new DefaultArtifact("org.apache.flink:flink-sql-parser:" + Versions.of("flink")), "runtime");
        return repositories
                .resolveDependencies(
                        session,
                        new DependencyRequest(
                                new CollectRequest(List.of(parser), null, project.getRemoteProjectRepositories()),
                                null))
                .getArtifactResults()
                .stream()
                .map(result -> result.getArtifact().getFile().toPath())
                .toList();
    }

    private static List<Path> scripts(Path path) throws IOException, MojoFailureException {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> files = Files.list(path)) {
            List<Path> scripts = files.filter(file -> file.toString().matches("(?is).*\\.sql"))
                    .sorted()
                    .toList();
            if (scripts.isEmpty()) {
                throw new MojoFailureException(path + " has no file whose name ends in .sql");
            }
            return scripts;
        }
    }

    private boolean imports(ScriptImporter importer, Path script) throws IOException {
        String name = String.valueOf(script.getFileName()).replaceFirst("(?i)\\.sql$", "");
        Path spec = specDirectory.toPath().resolve(name + ".yaml");
        if (Files.exists(spec) || Files.exists(spec.resolveSibling(name + ".yml"))) {
            getLog().error("The spec " + name + " is in " + specDirectory + " already, and stays as it is.");
            return false;
        }
        Diagnostics diagnostics = new Diagnostics();
        String text =
                importer.specOf(SpecFolder.file(script, project.getBasedir().toPath()), diagnostics);
        log(diagnostics.all());
        if (text != null) {
            Files.createDirectories(specDirectory.toPath());
            Files.writeString(spec, text, StandardOpenOption.CREATE_NEW);
            getLog().info("Wrote " + spec);
        }
        return text != null;
    }
}
