package dev.joingen.support.format;

import dev.joingen.support.DataException;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a file's records in order. A fault that leaves no way to find the next record is a {@link DataException}. */
public interface Decoder<R> extends Closeable {
    /** The next record, or null at the end. */
    @Nullable
    Decoded<R> next() throws IOException;
}
