package dev.joingen.support.avro;

import dev.joingen.support.Bytes;
import dev.joingen.support.JobException;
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
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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

    private final String[] urls;
    private @Nullable String user;
    private String password = "";
    private @Nullable String token;

    private @Nullable String truststorePassword;
    private byte @Nullable [] trusted;
    private boolean register = true;

    private record Refusal(BadValue reason, Instant until) {}

    /** Each text is a URL, or several with commas between them. */
    public ConfluentMessages(String... registries) {
        urls = Stream.of(registries)
                .flatMap(list -> Stream.of(list.split(",", -1)))
                .map(url -> url.strip().replaceFirst("/+$", ""))
                .toArray(String[]::new);
        if (!Stream.of(urls).allMatch(url -> url.matches("https?://[^\\s/@]+(/\\S*)?"))) {
            throw new JobException("registry must be a URL without a login, such as http://registry:8081");
        }
    }

    public ConfluentMessages user(String name) {
        user = name;
        return this;
    }

    public ConfluentMessages password(String secret) {
        password = secret;
        return this;
    }

    /** A bearer token, in place of a user and a password. */
    public ConfluentMessages token(String secret) {
        token = secret;
        return this;
    }

    public ConfluentMessages truststorePassword(String secret) {
        truststorePassword = secret;
        return this;
    }

    /** The certificates to trust, as PEM, PKCS12 or JKS. They are read now, with the password given so far, and travel with the job. */
    public ConfluentMessages truststore(String file) {
        trusted = TrustStore.read(file, truststorePassword);
        return this;
    }

    /** Whether a sink registers its schema. If not, the subject must have its {@code schema}; without one, it writes the subject's latest. */
    public ConfluentMessages register(boolean allowed) {
        register = allowed;
        return this;
    }

    private Registry registry() {
        String basic = user == null
                ? null
                : "Basic " + Bytes.ofUtf8(user + ":" + password).toBase64();
        return new Registry(
                List.of(urls),
                token == null ? basic : "Bearer " + token,
                trusted == null ? null : TrustStore.sockets(trusted));
    }

    @Override
    ConfluentMessages self() {
        return this;
    }

    @Override
    public MessageFormat.Reader reader(Structure.RowOf columns, Notices notices) {
        Registry registry = registry();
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
    private static Schema schemaOf(int id, Registry registry, Map<Integer, Refusal> refusals) throws IOException {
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
        Registry registry = registry();
        Registry.Entry latest = register || schema != null ? null : registry.latest(subject);
        AvroWriter writer =
                AvroWriter.of(latest != null ? latest.schema() : AvroSchemas.of(schema, columns), columns, zone);
        int id = latest != null
                ? latest.id()
                : register ? registry.register(subject, writer.root()) : registry.find(subject, writer.root());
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
