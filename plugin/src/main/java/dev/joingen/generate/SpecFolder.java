package dev.joingen.generate;

import dev.joingen.diagnostic.SourceFile;
import dev.joingen.support.format.Text;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds and reads a project's specs. */
public final class SpecFolder {
    private SpecFolder() {}

    /** In the order of their paths, which are shown relative to the project's folder. */
    public static List<SourceFile> read(Path folder, Path project) throws IOException {
        List<SourceFile> specs = new ArrayList<>();
        for (Path path : find(folder)) {
            specs.add(file(path, project));
        }
        specs.sort(Comparator.comparing(SourceFile::path));
        return specs;
    }

    public static List<Path> find(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(path -> String.valueOf(path.getFileName()).matches("(?s)[^.].*\\.ya?ml"))
                    .filter(Files::isRegularFile)
                    .toList();
        }
    }

    public static SourceFile file(Path path, Path project) throws IOException {
        String shown =
                project.toAbsolutePath().relativize(path.toAbsolutePath()).toString();
        return new SourceFile(shown.replace(File.separatorChar, '/'), text(path));
    }

    /** Reads no more than shows that a file is over the limit. Bytes that are not text become a mark, which is refused. */
    private static String text(Path path) throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(path)) {
            bytes = in.readNBytes(4 * SourceFile.MOST_CHARS + 4);
        }
        try (Text text = new Text(path.toString(), new ByteArrayInputStream(bytes), null)) {
            return text.rest();
        }
    }
}
