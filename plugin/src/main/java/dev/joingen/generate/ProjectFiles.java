package dev.joingen.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.spec.Value;
import dev.joingen.spec.Workspace;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * A project's files and classes. Its own classes are not compiled yet, so their signatures are read from their sources, in which
 * errors such as an import of a generated record are passed over.
 */
public final class ProjectFiles implements Workspace, Closeable {
    private final Path project;
    private final List<Path> sourceRoots;
    private final List<Path> dependencies;
    private @Nullable StandardJavaFileManager files;
    private @Nullable Elements elements;

    public ProjectFiles(Path project, List<Path> sourceRoots, List<Path> dependencies) {
        this.project = project.toAbsolutePath();
        this.sourceRoots = sourceRoots;
        this.dependencies = dependencies;
    }

    /** A path that is not there is also tried from the project's folder. */
    @Override
    public SourceFile file(Value.Text path) {
        try {
            Path beside = project.resolve(path.span().file().path())
                    .resolveSibling(path.text())
                    .normalize();
            Path found = Stream.of(beside, project.resolve(path.text()).normalize())
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .orElseThrow(() -> new Mistake(
                            path.span(),
                            "there is no file " + project.relativize(beside),
                            "the path is relative to the file that has it"));
            return SpecFolder.file(found, project);
        } catch (IOException | InvalidPathException e) {
            throw new Mistake(path.span(), "cannot read this file: " + e.getMessage());
        }
    }

    @Override
    public JavaClass javaClass(Value.Text name) {
        String qualified = name.text().replace('$', '.');
        TypeElement type = SourceVersion.isName(qualified) ? elements(name).getTypeElement(qualified) : null;
        if (type == null) {
            throw new Mistake(
                    name.span(),
                    "there is no class " + name.text() + " in the project's sources or dependencies",
                    "write it with its package; if a plugin such as Avro's generates it, declare that plugin before joingen");
        }
        for (Element outer = type; outer instanceof TypeElement; outer = outer.getEnclosingElement()) {
            if (!outer.getModifiers().contains(Modifier.PUBLIC)
                    || elements(name).getPackageOf(type).isUnnamed()) {
                throw new Mistake(
                        name.span(), "generated code can only use " + outer + " if it is public and has a package");
            }
        }
        return new JavaClass(type, elements(name));
    }

    @Override
    public boolean hasTableApi() {
        try (ClassPath classPath = new ClassPath(dependencies)) {
            return Stream.of("bridge/java/StreamTableEnvironment", "Table", "DataTypes")
                    .allMatch(name -> classPath.has("org/apache/flink/table/api/" + name + ".class"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Elements elements(Value.Text name) {
        if (elements == null) {
            JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
            if (compiler == null) {
                throw new Mistake(name.span(), "to read a class, Maven must run on a JDK");
            }
            files = compiler.getStandardFileManager(ignored -> {}, Locale.ROOT, UTF_8);
            try {
                files.setLocationFromPaths(
                        StandardLocation.SOURCE_PATH,
                        sourceRoots.stream().filter(Files::isDirectory).toList());
                files.setLocationFromPaths(StandardLocation.CLASS_PATH, dependencies);
            } catch (IOException e) {
                throw new Mistake(name.span(), "cannot read the project's classes: " + e.getMessage());
            }
            elements = ((JavacTask) compiler.getTask(
                            Writer.nullWriter(),
                            files,
                            ignored -> {},
                            List.of("-proc:none", "-Xprefer:source"),
                            null,
                            List.of()))
                    .getElements();
        }
        return elements;
    }

    @Override
    public void close() throws IOException {
        if (files != null) {
            files.close();
        }
    }
}
