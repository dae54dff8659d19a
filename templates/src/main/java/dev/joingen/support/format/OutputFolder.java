package dev.joingen.support.format;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.function.Function;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** The folder of part files that a file sink hands to its format. An extension is given with its dot. */
public interface OutputFolder<T> extends Serializable {
    /** Makes the writer of one part file. */
    interface Writers<T> extends Serializable {
        BulkWriter<T> of(OutputStream file) throws IOException;
    }

    /** The {@code InputFile.extension} of the folder's own name. */
    String extension();

    /** For one thread. */
    Conventions conventions();

    /**
     * Writes a line of text for each row. Each subtask makes its own encoder.
     *
     * @param header the first line of each file, or null
     * @param byteOrderMark whether a file in Unicode begins with one
     */
    void writeLines(
            DataStream<T> rows,
            SerializableSupplier<Function<T, String>> encoders,
            String extension,
            @Nullable String header,
            boolean byteOrderMark);

    /** Writes files in a binary format. A writer may close its stream. */
    void writeBinary(DataStream<T> rows, Writers<T> writers, String extension);
}
