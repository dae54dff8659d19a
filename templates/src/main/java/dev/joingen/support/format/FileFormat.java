package dev.joingen.support.format;

import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;

/** A format of files. Generated code names its class, so a job needs only the libraries of the formats that it has. */
public interface FileFormat extends Serializable {
    /** As a spec has it. */
    String name();

    /** Whether files with this {@link InputFile#extension} are of this format. */
    boolean hasExtension(String extension);

    <T> Decoder<T> decoder(InputFile file, RowShape<T> shape, Conventions conventions) throws IOException;

    /** Adds a sink for the rows to their job. */
    <T> void write(DataStream<T> rows, SerializableSupplier<RowShape<T>> shape, OutputFolder<T> folder);
}
