package dev.joingen.support.connector.file;

import org.apache.flink.api.common.serialization.BulkWriter;

/** Leaves a file as it is that an earlier run, which had {@code roll}, has left open. A format's own writer would add its header or footer to it. */
final class ResumedFile<T> implements BulkWriter<T> {
    private ResumedFile() {}

    static <T> BulkWriter.Factory<T> or(BulkWriter.Factory<T> ofNewFiles) {
        return file -> file.getPos() > 0 ? new ResumedFile<>() : ofNewFiles.create(file);
    }

    @Override
    public void addElement(T row) {
        throw new IllegalStateException(
                "a part file of an earlier run is dated in the future, so it has not been closed");
    }

    @Override
    public void flush() {}

    @Override
    public void finish() {}
}
