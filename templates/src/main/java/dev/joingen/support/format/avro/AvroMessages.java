package dev.joingen.support.format.avro;

import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A bare Avro datum in each message. It does not name its schema, so both ends must have the same. */
public final class AvroMessages extends AvroFormat<AvroMessages> implements MessageFormat {
    private static final long serialVersionUID = 1L;

    @Override
    AvroMessages self() {
        return this;
    }

    @Override
    public MessageFormat.Reader reader(Structure.RowOf columns, Notices notices) {
        Schema written = AvroSchemas.of(schema, columns);
        AvroReader reader = new AvroReader(written);
        ReaderSchema own = resolution();
        return new MessageFormat.Reader() {
            @Override
            public @Nullable Object read(byte[] message) {
                return own.resolve(reader.whole(message, 0));
            }

            @Override
            public MessageFormat.DirectReader into(RowBuilder<?> row) {
                AvroColumns fields = new AvroColumns(written, own, row);
                return message -> fields.read(message, 0, message.length) == message.length;
            }
        };
    }

    @Override
    public <R> MessageFormat.Writer<R> writer(RowShape<R> shape, String subject, Conventions conventions) {
        return new AvroRows<>(AvroSchemas.of(schema, shape.structure()), shape, conventions, conventions.zone())::write;
    }

    @Override
    public boolean typed() {
        return true;
    }
}
