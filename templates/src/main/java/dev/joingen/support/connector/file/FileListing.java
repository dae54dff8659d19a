package dev.joingen.support.connector.file;

import dev.joingen.support.DataException;
import dev.joingen.support.job.Locations;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.enumerate.DefaultFileFilter;
import org.apache.flink.connector.file.src.enumerate.NonSplittingRecursiveEnumerator;
import org.apache.flink.core.fs.Path;

/** Lists a source's files, less those whose names begin with a dot or an underscore. A file is never split. */
final class FileListing extends NonSplittingRecursiveEnumerator {
    private final Set<String> named;

    FileListing() {
        this(new HashSet<>());
    }

    /** A path that the spec names is read whatever it is called. */
    private FileListing(Set<String> named) {
        super(path -> named.contains(path.getPath()) || new DefaultFileFilter().test(path));
        this.named = named;
    }

    @Override
    public Collection<FileSourceSplit> enumerateSplits(Path[] paths, int wanted) throws IOException {
        for (Path path : paths) {
            if (!path.getFileSystem().exists(path)) {
                throw new DataException(Locations.shown(path) + ": there is no such file or folder");
            }
            named.add(path.getFileSystem().getFileStatus(path).getPath().getPath());
        }
        return super.enumerateSplits(paths, wanted);
    }
}
