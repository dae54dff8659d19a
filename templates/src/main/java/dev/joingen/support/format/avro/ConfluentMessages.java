package dev.joingen.support.format.avro;

import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Structure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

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
        return new DatumReader(access.client(), resolution());
    }

    /** Reads each message as Kafka Connect's JSON has it, as a {@code payload} beside its {@code schema}. For one thread. */
    public MessageFormat.Reader withConnectSchemas() {
        DatumReader datums = new DatumReader(access.client(), resolution());
        Map<Integer, Map<String, Object>> schemas = new HashMap<>();
        return message -> {
            int id = DatumReader.idOf(message);
            Schema written = datums.schemaOf(id);
            Map<String, @Nullable Object> envelope = new HashMap<>();
            envelope.put("schema", schemas.computeIfAbsent(id, unknown -> ConnectSchemas.of(written)));
            envelope.put("payload", datums.read(message));
            return envelope;
        };
    }

    private static final class DatumReader implements MessageFormat.Reader {
        private final RegistryClient registry;
        private final ReaderSchema own;
        private final Map<Integer, Refusal> refusals = new HashMap<>();
        private final Map<Integer, Schema> schemas = new HashMap<>();

        DatumReader(RegistryClient registry, ReaderSchema own) {
            this.registry = registry;
            this.own = own;
        }

        @Override
        public @Nullable Object read(byte[] message) throws IOException {
            return own.resolve(new AvroReader(schemaOf(idOf(message))).whole(message, HEADER));
        }

        @Override
        public MessageFormat.DirectReader into(RowBuilder<?> row) {
            Map<Integer, AvroColumns> byId = new HashMap<>();
            return message -> {
                int id = idOf(message);
                AvroColumns fields = byId.get(id);
                if (fields == null) {
                    fields = new AvroColumns(schemaOf(id), own, row);
                    byId.put(id, fields);
                }
                return fields.read(message, HEADER, message.length) == message.length;
            };
        }

        private static int idOf(byte[] message) {
            if (message.length < HEADER || message[0] != 0) {
                throw new BadValue("not avro-confluent: it does not begin with a zero byte and a schema's id");
            }
            return ByteBuffer.wrap(message).getInt(1);
        }

        private Schema schemaOf(int id) throws IOException {
            Schema schema = schemas.get(id);
            if (schema == null) {
                schema = fetch(id, registry, refusals);
                schemas.put(id, schema);
            }
            return schema;
        }
    }

    /** Remembers a refusal, so that a topic full of such messages does not cost a request for each. */
    private static Schema fetch(int id, RegistryClient registry, Map<Integer, Refusal> refusals) throws IOException {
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
    public <R> MessageFormat.Writer<R> writer(RowShape<R> shape, String subject, Conventions conventions)
            throws IOException {
        RegistryClient registry = access.client();
        RegistryClient.Entry latest = access.registers() || schema != null ? null : registry.latest(subject);
        Schema written = latest != null ? latest.schema() : AvroSchemas.of(schema, shape.structure());
        // A schema that lacks a column is refused before it is registered.
        AvroRows<R> rows = new AvroRows<>(written, shape, conventions, conventions.zone());
        int id = latest != null
                ? latest.id()
                : access.registers() ? registry.register(subject, written) : registry.find(subject, written);
        byte[] header = ByteBuffer.allocate(HEADER).putInt(1, id).array();
        return row -> rows.write(header, row);
    }

    @Override
    public boolean typed() {
        return true;
    }
}
