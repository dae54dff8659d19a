package dev.joingen.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.joingen.template.SupportFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A folder of generated files, which other generators and other executions of this one may share. Each owner lists its
 * files in a manifest there.
 */
public final class OutputFolder {
    private static final String MANIFESTS = ".joingen";

    private final Path root;
    private final Path manifest;

    /** The files that a sync has written, and how many it has removed. */
    public record Changes(Set<String> written, int removed) {}

    public OutputFolder(Path root, String owner) {
        this.root = root.toAbsolutePath().normalize();
        this.manifest = this.root.resolve(MANIFESTS).resolve(UUID.nameUUIDFromBytes(owner.getBytes(UTF_8)) + ".txt");
    }

    /** Writes the files that differ, so that the compiler sees the others as unchanged, and removes stale ones. */
    public Changes sync(SortedMap<String, String> files) throws IOException {
        int removed = 0;
        // Removing comes first: on a disk that ignores case, a stale name can be a new file's too.
        for (String stale : stale(files.keySet())) {
            removed += remove(root.resolve(stale).normalize()) ? 1 : 0;
        }
        if (files.isEmpty()) {
            Files.deleteIfExists(manifest);
            return new Changes(Set.of(), removed);
        }
        write(manifest, String.join("\n", files.keySet()) + "\n");
        Set<String> written = new TreeSet<>();
        for (Map.Entry<String, String> file : files.entrySet()) {
            if (write(root.resolve(file.getKey()), file.getValue())) {
                written.add(file.getKey());
            }
        }
        return new Changes(written, removed);
    }

    /** Has the compiler see these files as changed. */
    public void touch(List<String> files) throws IOException {
        for (String file : files) {
            Files.setLastModifiedTime(root.resolve(file), FileTime.from(Instant.now()));
        }
    }

    private Set<String> stale(Set<String> current) throws IOException {
        if (!Files.exists(manifest)) {
            return Set.of();
        }
        Set<String> stale = new TreeSet<>(Files.readAllLines(manifest));
        stale.removeAll(current);
        try (DirectoryStream<Path> manifests = Files.newDirectoryStream(root.resolve(MANIFESTS))) {
            for (Path other : manifests) {
                if (!other.equals(manifest)) {
                    Files.readAllLines(other).forEach(stale::remove);
                }
            }
        }
        return stale;
    }

    /** A file whose mark is gone has been taken over by someone, and stays. */
    private boolean remove(Path file) throws IOException {
        if (!file.startsWith(root) || !Files.isRegularFile(file)) {
            return false;
        }
        String text = new String(Files.readAllBytes(file), UTF_8);
        if (!text.startsWith(SupportFiles.MARK, "// ".length())) {
            return false;
        }
        Files.delete(file);
        for (Path folder = file.getParent();
                folder != null && !folder.equals(root) && isEmpty(folder);
                folder = folder.getParent()) {
            Files.delete(folder);
        }
        return true;
    }

    private static boolean isEmpty(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.findAny().isEmpty();
        }
    }

    /** Returns whether the file had to change. */
    static boolean write(Path file, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        if (Files.exists(file) && Arrays.equals(bytes, Files.readAllBytes(file))) {
            return false;
        }
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.write(file, bytes);
        return true;
    }
}
