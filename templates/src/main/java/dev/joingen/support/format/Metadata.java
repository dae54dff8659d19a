package dev.joingen.support.format;

/** What is known of a record besides its content. A decoder puts each into the record's map, under this as its key. */
public enum Metadata {
    TIMESTAMP,
    PARTITION,
    OFFSET
}
