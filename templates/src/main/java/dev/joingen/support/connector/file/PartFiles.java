package dev.joingen.support.connector.file;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import java.io.BufferedWriter;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes lines into a part file, below a header if there is one. With {@code marked}, Unicode begins with a byte order mark. */
record PartFiles(@Nullable String header, String encoding, boolean gzip, boolean marked)
        implements BulkWriter.Factory<String> {
    private static final int BUFFER = 1 << 16;

    @Override
    public BulkWriter<String> create(FSDataOutputStream file) throws IOException {
        return create(file, line -> line);
    }

    /** A writer of rows, which the function makes lines of. */
    <T> BulkWriter<T> create(FSDataOutputStream file, Function<T, String> lines) throws IOException {
        OutputStream bytes = new LeftOpen(file);
        Part<T> part = new Part<>(
                lines,
                new BufferedWriter(
                        new OutputStreamWriter(
                                gzip ? new GZIPOutputStream(bytes, BUFFER) : bytes,
                                Charset.forName(encoding).newEncoder()),
                        BUFFER),
                Charset.forName(encoding).newEncoder());
        // Java writes the mark of plain UTF-16 by itself.
        if (marked && encoding.matches("UTF-(8|16[BL]E)")) {
            part.text().write('\ufeff');
        }
        if (header != null) {
            part.write(header);
        }
        return part;
    }

    private record Part<T>(Function<T, String> lines, Writer text, CharsetEncoder encoder) implements BulkWriter<T> {
        @Override
        public void addElement(T row) throws IOException {
            write(lines.apply(row));
        }

        void write(String line) throws IOException {
            if (!isAscii(line) && !encoder.canEncode(line)) {
                throw new DataException(encoder.charset() + " cannot hold the row " + Printable.line(line));
            }
            text.write(line);
            text.write('\n');
        }

        private static boolean isAscii(String line) {
            for (int i = 0; i < line.length(); i++) {
                if (line.charAt(i) > Byte.MAX_VALUE) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public void flush() throws IOException {
            text.flush();
        }

        @Override
        public void finish() throws IOException {
            text.close();
        }
    }

    /** Flink closes the file itself, when it commits it. */
    static final class LeftOpen extends FilterOutputStream {
        LeftOpen(OutputStream file) {
            super(file);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            flush();
        }
    }
}
