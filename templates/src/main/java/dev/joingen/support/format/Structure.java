package dev.joingen.support.format;

import java.util.List;

/** A value's type as a source or a sink sees it, from which Avro's and Flink SQL's own are made. */
public sealed interface Structure {
    /** The types without parameters. */
    enum Simple implements Structure {
        STRING,
        BOOLEAN,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        DATE,
        TIME,
        TIMESTAMP,
        TIMESTAMP_MICROS,
        TIMESTAMP_NANOS,
        DATETIME,
        DATETIME_MICROS,
        DATETIME_NANOS,
        BYTES
    }

    default boolean isTimestamp() {
        return this == Simple.TIMESTAMP || this == Simple.TIMESTAMP_MICROS || this == Simple.TIMESTAMP_NANOS;
    }

    default boolean isDateTime() {
        return this == Simple.DATETIME || this == Simple.DATETIME_MICROS || this == Simple.DATETIME_NANOS;
    }

    /** An exact number. */
    record Decimal(int precision, int scale) implements Structure {}

    /** Elements may be NULL. */
    record ArrayOf(Structure element) implements Structure {}

    /** Values may be NULL. */
    record MapOf(Structure key, Structure value) implements Structure {}

    /** Named parts, in order. */
    record RowOf(List<Member> members) implements Structure {
        public List<String> names() {
            return members.stream().map(Member::name).toList();
        }
    }

    /** A part of a row. */
    record Member(String name, Structure structure, boolean required) {}
}
