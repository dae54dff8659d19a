package dev.joingen.support.format.avro;

import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.Structure;
import java.io.ByteArrayOutputStream;
import java.time.ZoneId;

/** A bare Avro datum in each message. It does not name its schema, so both ends must have the same. */
public final class AvroMessages extends AvroFormat<AvroMessages> implements MessageFormat {
    private static final long serialVersionUID = 1L;

    @Override
    AvroMessages self() {
        return this;
    }

    @Override
    public MessageFormat.Reader reader(Structure.RowOf columns, Notices notices) {
        AvroReader reader = new AvroReader(AvroSchemas.of(schema, columns));
        ReaderSchema own = resolution();
        return message -> own.resolve(reader.whole(message, 0));
    }

    @Override
    public MessageFormat.Writer writer(Structure.RowOf columns, String subject, ZoneId zone) {
        AvroWriter writer = AvroWriter.of(AvroSchemas.of(schema, columns), columns, zone);
        return row -> {
            ByteArrayOutputStream message = new ByteArrayOutputStream();
            writer.write(row, message);
            return message.toByteArray();
        };
    }

    @Override
    public boolean typed() {
        return true;
    }
}
