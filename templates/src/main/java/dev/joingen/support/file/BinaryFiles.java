package dev.joingen.support.file;

import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.RowShape;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.ZoneId;
import org.apache.flink.api.common.serialization.BulkWriter;

/** A format of files that is not text. A job names it, so that others need none of its libraries. */
public interface BinaryFiles extends Serializable {
    /** With its dot. */
    String extension();

    /** The name is for messages. */
    <T> Decoder<T> decoder(String name, InputStream bytes, RowShape<T> shape, Conventions conventions)
            throws IOException;

    <T> BulkWriter<T> writer(OutputStream bytes, RowShape<T> shape, ZoneId zone) throws IOException;
}
