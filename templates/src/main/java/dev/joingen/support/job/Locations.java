package dev.joingen.support.job;

import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import java.io.File;
import java.io.IOException;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/** Paths on Flink's file systems. */
public final class Locations {
    private static final String METADATA = "_metadata";

    private Locations() {}

    /** The path with a scheme. Without one, it is a local path, relative to the working folder. */
    public static String qualified(String location) {
        if (location.isBlank()) {
            throw new JobException("a path is empty; is a parameter's value missing?");
        }
        boolean hasScheme = location.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]+:/.*");
        return hasScheme ? location : Path.fromLocalFile(new File(location)).toString();
    }

    /** The path as a user would write it. */
    public static String shown(Path path) {
        if (!"file".equals(path.toUri().getScheme())) {
            return Printable.line(path.toString().replaceFirst("//[^/@]*@", "//"));
        }
        java.nio.file.Path local = new File(path.getPath()).toPath().normalize();
        java.nio.file.Path here = new File("").toPath().toAbsolutePath();
        return Printable.line(
                (local.startsWith(here) && !local.equals(here) ? here.relativize(local) : local).toString());
    }

    /** The savepoint or checkpoint at the location, or else the newest one below it. */
    static String snapshot(String location) {
        Path path = new Path(qualified(location));
        try {
            FileSystem files = path.getFileSystem();
            if (!files.exists(path)) {
                throw new JobException("--restore: " + shown(path) + " does not exist");
            }
            FileStatus newest = newestMetadata(files, files.getFileStatus(path), 3);
            if (newest == null) {
                throw new JobException("--restore: " + shown(path) + " holds no complete savepoint or checkpoint");
            }
            return newest.getPath().getParent().toString();
        } catch (IOException e) {
            throw new JobException("--restore: cannot read " + shown(path) + ": " + e.getMessage());
        }
    }

    private static @Nullable FileStatus newestMetadata(FileSystem files, FileStatus entry, int depth)
            throws IOException {
        if (!entry.isDir()) {
            return entry.getPath().getName().equals(METADATA) ? entry : null;
        }
        FileStatus newest = null;
        FileStatus[] children = depth == 0 ? null : files.listStatus(entry.getPath());
        for (FileStatus child : children == null ? new FileStatus[0] : children) {
            FileStatus found = newestMetadata(files, child, depth - 1);
            if (found != null && (newest == null || found.getModificationTime() > newest.getModificationTime())) {
                newest = found;
            }
        }
        return newest;
    }
}
