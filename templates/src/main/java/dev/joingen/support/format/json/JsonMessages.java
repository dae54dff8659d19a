package dev.joingen.support.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.Structure;
import java.time.ZoneId;

/** A JSON value in each message. */
public record JsonMessages() implements MessageFormat {
    @Override
    public MessageFormat.Reader reader(Structure.RowOf columns, Notices notices) {
        return message -> {
            if (message.length > 0 && message[0] == 0) {
                throw new BadValue("not valid JSON: it begins with a zero byte, as avro-confluent does");
            }
            return Json.parse(MessageFormat.text(message));
        };
    }

    @Override
    public MessageFormat.Writer writer(Structure.RowOf columns, String subject, ZoneId zone) {
        return row -> Json.write(row).getBytes(UTF_8);
    }
}
