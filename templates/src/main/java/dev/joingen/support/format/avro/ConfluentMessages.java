package dev.joingen.support.format.avro;

import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.Structure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;

/** Avro behind a zero byte and the id that a schema registry has given its schema. */
public final class ConfluentMessages extends AvroFormat<ConfluentMessages> implements MessageFormat {
    private static final long serialVersionUID = 1L;
    private static final int HEADER = 1 + Integer.BYTES;

    /** How long the registry's refusal of an id stands. A replica may learn of the schema later. */
    private static final Duration REFUSAL_TIME = Duration.ofMinutes(1);

    /** Bytes that are no Avro at all can name any id. */
    private static final int MOST_REFUSALS = 1_000;

    private final SchemaRegistry access;

    private record Refusal(BadValue reason, Instant until) {}

    public ConfluentMessages(SchemaRegistry registry) {
        access = registry;
    }

    @Override
    ConfluentMessages self() {
        return this;
    }

    @Override
    public MessageFormat.Reader reader(Structure.RowOf columns, Notices notices) {
        RegistryClient registry = access.client();
        ReaderSchema own = resolution();
        Map<Integer, Refusal> refusals = new HashMap<>();
        Map<Integer, AvroReader> readers = new HashMap<>();
        return message -> {
            if (message.length < HEADER || message[0] != 0) {
                throw new BadValue("not avro-confluent: it does not begin with a zero byte and a schema's id");
            }
            int id = ByteBuffer.wrap(message).getInt(1);
            AvroReader reader = readers.get(id);
            if (reader == null) {
                reader = new AvroReader(schemaOf(id, registry, refusals));
                readers.put(id, reader);
            }
            return own.resolve(reader.whole(message, HEADER));
        };
    }

    /** Remembers a refusal, so that a topic full of such messages does not cost a request for each. */
    private static Schema schemaOf(int id, RegistryClient registry, Map<Integer, Refusal> refusals) throws IOException {
        Refusal known = refusals.get(id);
        if (known != null && Instant.now().isBefore(known.until())) {
            throw known.reason();
        }
        try {
            return registry.schema(id);
        } catch (BadValue e) {
            if (refusals.size() == MOST_REFUSALS) {
                refusals.clear();
            }
            refusals.put(id, new Refusal(e, Instant.now().plus(REFUSAL_TIME)));
            throw e;
        }
    }

    @Override
    public MessageFormat.Writer writer(Structure.RowOf columns, String subject, ZoneId zone) throws IOException {
        RegistryClient registry = access.client();
        RegistryClient.Entry latest = access.registers() || schema != null ? null : registry.latest(subject);
        AvroWriter writer =
                AvroWriter.of(latest != null ? latest.schema() : AvroSchemas.of(schema, columns), columns, zone);
        int id = latest != null
                ? latest.id()
                : access.registers()
                        ? registry.register(subject, writer.root())
                        : registry.find(subject, writer.root());
        byte[] header = ByteBuffer.allocate(HEADER).putInt(1, id).array();
        return row -> {
            ByteArrayOutputStream message = new ByteArrayOutputStream();
            message.writeBytes(header);
            writer.write(row, message);
            return message.toByteArray();
        };
    }

    @Override
    public boolean typed() {
        return true;
    }
}
