package dev.joingen.support.avro;

import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Structure;
import java.io.ByteArrayOutputStream;
import org.jspecify.annotations.Nullable;

/** A bare Avro datum in each message. It does not name its schema, so both ends must have the same. */
public final class AvroMessages implements MessageFormat {
    private static final long serialVersionUID = 1L;

    private @Nullable String schema;

    /** An {@code .avsc} resource or file. Without one, the schema follows from the columns. */
    public AvroMessages schema(String path) {
        schema = AvroSchemas.load(path);
        return this;
    }

    @Override
    public MessageFormat.Reader reader(Structure.RowOf columns) {
        AvroReader reader = new AvroReader(AvroSchemas.of(schema, columns));
        return message -> reader.whole(message, 0);
    }

    @Override
    public MessageFormat.Writer writer(Structure.RowOf columns, String subject) {
        AvroWriter writer = AvroWriter.of(schema, columns);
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
