package dev.joingen.support.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a message's key or value holds a row's columns, as plain values by their names. */
public interface MessageFormat extends Serializable {
    /** For one thread. */
    Reader reader(Structure.RowOf columns, Notices notices);

    /**
     * For one thread.
     *
     * @param subject what a registry knows the messages by, such as {@code orders-value}
     * @param zone where a time is that the format holds without one
     */
    Writer writer(Structure.RowOf columns, String subject, ZoneId zone) throws IOException;

    /** Whether a writer takes values with their Java types, and not as JSON has them. */
    default boolean typed() {
        return false;
    }

    /** Bytes that are at fault give a {@link BadValue}. Any other failure may be transient. */
    interface Reader {
        @Nullable
        Object read(byte[] message) throws IOException;
    }

    /** A value that the format cannot hold gives a {@link BadValue}. */
    interface Writer {
        byte[] write(Map<String, @Nullable Object> row) throws IOException;
    }

    /** The bytes as text. */
    static String text(byte[] message) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(message)).toString();
        } catch (CharacterCodingException e) {
            throw new BadValue("it is not valid UTF-8");
        }
    }
}
