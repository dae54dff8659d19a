package dev.joingen.support.format;

import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One field of a record, as a file or a message has it. */
public final class Column<R, T> {
    private final String name;
    private final ValueType<T> type;
    private final Function<R, @Nullable T> getter;
    private String from;
    private boolean required;
    private boolean key;
    private @Nullable Metadata metadata;

    Column(String name, ValueType<T> type, Function<R, @Nullable T> getter) {
        this.name = name;
        this.type = type;
        this.getter = getter;
        this.from = name;
    }

    /** The column's name, or its dotted JSON path, in the source. */
    public Column<R, T> from(String source) {
        from = source;
        return this;
    }

    /** The value is not in the record, but is known of it. */
    public Column<R, T> metadata(Metadata which) {
        metadata = which;
        return this;
    }

    /** The column is a part of the primary key. */
    public Column<R, T> primaryKey() {
        key = true;
        return this;
    }

    public void notNull() {
        required = true;
    }

    String name() {
        return name;
    }

    String source() {
        return from;
    }

    boolean isKey() {
        return key;
    }

    boolean isMetadata() {
        return metadata != null;
    }

    Structure.Member member() {
        return new Structure.Member(from, type.structure(), required);
    }

    /** A value of this column's type or a wider one, as a source with types would have it. */
    Object asInSource(Object value, Conventions conventions) {
        return type.plain(type.read(value, conventions), conventions);
    }

    /** The same column, of something that holds the record. */
    <W> Column<W, T> through(Function<W, R> record) {
        return new Column<>(name, type, holder -> getter.apply(record.apply(holder)));
    }

    /** For a row of which only the primary key counts. */
    @Nullable
    T readPartly(@Nullable Object plain, Conventions conventions) {
        return plain == null && required && !key ? type.blank() : read(plain, conventions);
    }

    boolean fractional() {
        return type.fractional();
    }

    @Nullable
    T read(@Nullable Object plain, Conventions conventions) {
        if (plain == null && required) {
            throw new BadValue("it has no value, but is declared not null").within("." + name);
        }
        try {
            return plain == null ? null : type.read(plain, conventions);
        } catch (BadValue e) {
            throw e.within("." + name);
        }
    }

    @Nullable
    Object plain(R row, Conventions conventions) {
        T value = getter.apply(row);
        return value == null ? null : type.plain(value, conventions);
    }

    /** The column's value in a JSON object. A key that itself has dots wins over a path. */
    @Nullable
    Object in(Map<?, ?> object) {
        Object value = object.get(metadata != null ? metadata : from);
        if (value != null || metadata != null || from.indexOf('.') < 0) {
            return value;
        }
        value = object;
        for (String step : from.split("\\.", -1)) {
            value = value instanceof Map<?, ?> inner ? inner.get(step) : null;
        }
        return value;
    }
}
