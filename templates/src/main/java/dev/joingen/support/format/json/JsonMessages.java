package dev.joingen.support.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.JsonLines;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import org.jspecify.annotations.Nullable;

/** A JSON value in each message. */
public record JsonMessages() implements MessageFormat {
    @Override
    public MessageFormat.Reader reader(Structure.RowOf columns, Notices notices) {
        return new ValueReader();
    }

    @Override
    public <R> MessageFormat.Writer<R> writer(RowShape<R> shape, String subject, Conventions conventions) {
        JsonLines<R> lines = new JsonLines<>(shape, conventions);
        return row -> lines.apply(row).getBytes(UTF_8);
    }

    private static final class ValueReader implements MessageFormat.Reader {
        @Override
        public @Nullable Object read(byte[] message) {
            if (message.length > 0 && message[0] == 0) {
                throw new BadValue("not valid JSON: it begins with a zero byte, as avro-confluent does");
            }
            return Json.parse(MessageFormat.text(message));
        }

        @Override
        public MessageFormat.DirectReader into(RowBuilder<?> row) {
            ObjectReader object = JsonColumns.of(row);
            return message -> object.read(message, 0, message.length);
        }
    }
}
