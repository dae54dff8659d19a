package dev.joingen.support.format;

import dev.joingen.support.DataException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.flink.core.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** An open file that a format reads. Closing what any of its methods gave closes the file. */
public final class InputFile {
    private static final int GZIP_BUFFER = 1 << 16;

    private final String name;
    private final long length;
    private final FSDataInputStream bytes;
    private final @Nullable Charset encoding;

    /**
     * Takes over the stream.
     *
     * @param name the path as messages show it
     * @param encoding of its text, or null if the spec names none
     */
    public InputFile(String name, long length, FSDataInputStream bytes, @Nullable Charset encoding) {
        this.name = name;
        this.length = length;
        this.bytes = bytes;
        this.encoding = encoding;
    }

    public static boolean isGzip(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** In lower case and without its dot. That of {@code rows.csv.gz} is {@code csv}. */
    public static String extension(String path) {
        String unpacked = path.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        return unpacked.substring(unpacked.lastIndexOf('.') + 1);
    }

    public String name() {
        return name;
    }

    /** In bytes, as the file is stored. */
    public long length() {
        return length;
    }

    /** The bytes from the start, unpacked if the name ends in {@code .gz}. */
    public InputStream stream() throws IOException {
        return isGzip(name) && length > 0 ? new GZIPInputStream(new NeverEmpty(bytes), GZIP_BUFFER) : bytes;
    }

    public Text text() throws IOException {
        return new Text(name, stream(), encoding);
    }

    /** For a format that does not read from the start, such as one whose index is at the file's end. */
    public FSDataInputStream seekable() {
        if (isGzip(name)) {
            throw new DataException(name + ": its format cannot be read through gzip; unpack the file");
        }
        return bytes;
    }

    /**
     * Java looks for a further gzip member only while {@code available()} is above 0, which on many remote stores it never is. It also takes a
     * failure to read that member's header for the file's end, so failures are made unchecked.
     */
    private static final class NeverEmpty extends FilterInputStream {
        NeverEmpty(InputStream bytes) {
            super(bytes);
        }

        @Override
        public int available() {
            return 1;
        }

        @Override
        public int read() {
            try {
                return in.read();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            return in.read(buffer, offset, length);
        }
    }
}
