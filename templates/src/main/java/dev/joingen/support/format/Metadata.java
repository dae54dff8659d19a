package dev.joingen.support.format;

import org.jspecify.annotations.Nullable;

/** What is known of a record besides its content. A decoder puts each into the record's map, under this as its key. */
public enum Metadata {
    TIMESTAMP,
    PARTITION,
    OFFSET,
    TOPIC,
    /** Its value is a {@link Headers}. */
    HEADER,
    OP,
    TABLE;

    /** A message's headers. */
    public interface Headers {
        /** The value of the last one that has the name. */
        byte @Nullable [] last(String name);
    }
}
