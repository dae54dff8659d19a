package dev.joingen.support.format.avro;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The options that all of Avro's formats share. A schema is named by its path: a resource of the class path, or else a file. */
public abstract class AvroFormat<S extends AvroFormat<S>> implements Serializable {
    private static final long serialVersionUID = 1L;

    @Nullable
    String schema;

    private @Nullable String readerSchema;

    abstract S self();

    /** What a sink writes, and what a bare message was written with. Without it, the schema follows from the columns. */
    public final S schema(String path) {
        schema = AvroSchemas.load(path);
        return self();
    }

    /** The input's own schema, whose aliases and defaults apply to what is read. */
    public final S readerSchema(String path) {
        readerSchema = AvroSchemas.load(path);
        return self();
    }

    final ReaderSchema resolution() {
        return new ReaderSchema(readerSchema);
    }
}
