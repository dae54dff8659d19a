package dev.joingen.support.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A file's characters. Bytes that its encoding does not allow are marked, so that only their row is refused. The plugin reads text with this class too. */
public final class Text implements Closeable {
    /** The most characters in one record. */
    public static final int LONGEST_RECORD = 16 << 20;

    /** Unicode keeps this code point out of all text. */
    public static final char UNDECODABLE = (char) 0xffff;

    private static final int BYTE_ORDER_MARK = 0xfeff;
    private static final int SAMPLE = 1 << 16;

    private final String name;
    private final Charset charset;
    private final BufferedReader reader;

    /**
     * Opens the text.
     *
     * @param name the file, for messages
     * @param encoding null to detect UTF-16 and otherwise take UTF-8
     */
    public Text(String name, InputStream bytes, @Nullable Charset encoding) throws IOException {
        BufferedInputStream in = new BufferedInputStream(bytes, SAMPLE);
        in.mark(2);
        int first = in.read();
        int second = in.read();
        in.reset();
        this.name = name;
        this.charset = encoding == null ? detect(first, second) : encoding;
        CharsetDecoder decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE));
        reader = new BufferedReader(new InputStreamReader(in, decoder), SAMPLE);
        reader.mark(1);
        if (reader.read() != BYTE_ORDER_MARK) {
            reader.reset();
        }
    }

    private static Charset detect(int first, int second) {
        if ((first == 0xff && second == 0xfe) || (first > 0 && second == 0)) {
            return StandardCharsets.UTF_16LE;
        }
        return (first == 0xfe && second == 0xff) || (first == 0 && second > 0) ? StandardCharsets.UTF_16BE : UTF_8;
    }

    public BufferedReader reader() {
        return reader;
    }

    /** All of the text that has not been read yet. */
    public String rest() throws IOException {
        StringWriter rest = new StringWriter();
        reader.transferTo(rest);
        return rest.toString();
    }

    /** The start of the text, which stays to be read. */
    public String sample() throws IOException {
        char[] sample = new char[SAMPLE];
        int length = 0;
        reader.mark(SAMPLE + 1);
        while (length < SAMPLE) {
            int read = reader.read(sample, length, SAMPLE - length);
            if (read < 0) {
                break;
            }
            length += read;
        }
        reader.reset();
        return new String(sample, 0, length);
    }

    public static boolean isDamaged(String text) {
        return text.indexOf(UNDECODABLE) >= 0;
    }

    public void requireIntact(String text) {
        if (isDamaged(text)) {
            throw new BadValue(damage());
        }
    }

    public String damage() {
        return "it is not valid " + charset + "; set encoding on the source, such as encoding: windows-1252";
    }

    String place(long line) {
        return Printable.line(name) + ":" + line;
    }

    public DataException failure(long line, String cause) {
        return new DataException(place(line) + ": " + cause);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
