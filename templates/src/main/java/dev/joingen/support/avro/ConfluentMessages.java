package dev.joingen.support.avro;

import dev.joingen.support.JobException;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Structure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Avro behind a zero byte and the id that a schema registry has given its schema. */
public final class ConfluentMessages implements MessageFormat {
    private static final long serialVersionUID = 1L;
    private static final int HEADER = 1 + Integer.BYTES;

    private final String url;
    private @Nullable String user;
    private String password = "";
    private @Nullable String schema;

    public ConfluentMessages(String registry) {
        if (!registry.matches("https?://[^\\s/@]+(/\\S*)?")) {
            throw new JobException("registry must be a URL without a login, such as http://registry:8081");
        }
        url = registry.replaceFirst("/+$", "");
    }

    public ConfluentMessages user(String name) {
        user = name;
        return this;
    }

    public ConfluentMessages password(String secret) {
        password = secret;
        return this;
    }

    /** What a sink registers: an {@code .avsc} resource or file. Without one, the schema follows from the columns. */
    public ConfluentMessages schema(String path) {
        schema = AvroSchemas.load(path);
        return this;
    }

    @Override
    public MessageFormat.Reader reader(Structure.RowOf columns) {
        Registry registry = new Registry(url, user, password);
        Map<Integer, AvroReader> readers = new HashMap<>();
        return message -> {
            if (message.length < HEADER || message[0] != 0) {
                throw new BadValue("not avro-confluent: it does not begin with a zero byte and a schema's id");
            }
            int id = ByteBuffer.wrap(message).getInt(1);
            AvroReader reader = readers.get(id);
            if (reader == null) {
                reader = new AvroReader(registry.schema(id));
                readers.put(id, reader);
            }
            return reader.whole(message, HEADER);
        };
    }

    @Override
    public MessageFormat.Writer writer(Structure.RowOf columns, String subject) throws IOException {
        AvroWriter writer = AvroWriter.of(schema, columns);
        int id = new Registry(url, user, password).register(subject, writer.root());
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
