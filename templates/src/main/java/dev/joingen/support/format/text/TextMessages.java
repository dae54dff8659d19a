package dev.joingen.support.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Column;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import java.util.Map;

/** A key that is one value, as bare text. */
public record TextMessages() implements MessageFormat {
    @Override
    public MessageFormat.Reader reader(Structure.RowOf columns, Notices notices) {
        String name = columns.names().get(0);
        return message -> Map.of(name, MessageFormat.text(message));
    }

    @Override
    public <R> MessageFormat.Writer<R> writer(RowShape<R> shape, String subject, Conventions conventions) {
        Column<R, ?> column = shape.columns().get(0);
        return row -> {
            Object value = column.plain(row, conventions);
            if (value == null) {
                throw new BadValue(column.name() + " is NULL, which a key of the format text cannot be");
            }
            return Json.text(value).getBytes(UTF_8);
        };
    }
}
