package dev.joingen.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.diagnostic.SourceFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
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
        boolean utf16 = bytes.length > 1 && ((bytes[0] == -1 && bytes[1] == -2) || (bytes[0] == -2 && bytes[1] == -1));
        return (utf16 ? StandardCharsets.UTF_16 : UTF_8)
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(SourceFile.UNDECODABLE))
                .decode(ByteBuffer.wrap(bytes))
                .toString();
    }
}
