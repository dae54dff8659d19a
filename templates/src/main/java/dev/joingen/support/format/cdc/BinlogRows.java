package dev.joingen.support.format.cdc;

import dev.joingen.support.Change;
import dev.joingen.support.format.AbsentKeys;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Metadata;
import dev.joingen.support.format.Nested;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Scalars;
import dev.joingen.support.format.Structure;
import dev.joingen.support.input.Input;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Makes an input's changes of the rows in Canal's or Maxwell's events. For one thread. */
final class BinlogRows<R> {
    /** After so many rows without a field's key, the log says so. */
    private static final int PATIENCE = 100;

    private final RowShape<R> shape;
    private final List<Structure.Member> columns;
    private final EventFilter filter;
    private final BiFunction<Object, Structure, Object> values;
    private final Conventions conventions;
    private final Updates<R> updates;
    private final AbsentKeys absent;

    /** The metadata is that of the message. */
    record Event(Map<?, ?> body, String type, Map<Metadata, Object> metadata) {
        /** The time under this key. */
        @Nullable
        Instant time(String key, ChronoUnit unit) {
            Long count = Nested.readPart(Scalars.LONG, body.get(key), Conventions.STANDARD, "." + key);
            try {
                return count == null ? null : Instant.EPOCH.plus(count, unit);
            } catch (DateTimeException | ArithmeticException e) {
                throw BadValue.isNot(String.valueOf(count), "a time").within("." + key);
            }
        }
    }

    BinlogRows(
            RowShape<R> shape,
            Input<R> input,
            EventFilter filter,
            BiFunction<Object, Structure, Object> values,
            Conventions conventions) {
        this.shape = shape;
        this.columns = shape.structure().members();
        this.filter = filter;
        this.values = values;
        this.conventions = conventions;
        this.updates = new Updates<>(input, shape.hasPrimaryKey());
        this.absent = new AbsentKeys(shape.structure().names(), conventions.notices(), PATIENCE);
    }

    /** The changes of one row of an event. An update's old values are those of the columns that it has changed. */
    List<Change<R>> changes(
            Event event, Operation operation, @Nullable Instant at, @Nullable Object data, @Nullable Object old) {
        if (!filter.wants(operation)) {
            return List.of();
        }
        if (data == null) {
            throw new BadValue("it has no row");
        }
        Map<Object, @Nullable Object> row = new HashMap<>(event.metadata());
        row.put(Metadata.OP, operation.word());
        row.put(Metadata.TABLE, event.body().get("table"));
        if (at != null) {
            row.put(Metadata.TIMESTAMP, at);
        }
        putColumns(Nested.object(data), row);
        if (operation == Operation.DELETE && !filter.readsPlainEvents()) {
            return List.of(new Change<>(RowKind.DELETE, oldRow(row), at));
        }
        absent.see(row);
        R after = shape.read(row, conventions);
        if (operation == Operation.INSERT || filter.readsPlainEvents()) {
            return List.of(Change.insert(after));
        }
        if (old != null) {
            putColumns(Nested.object(old), row);
        }
        try {
            return updates.of(oldRow(row), after, at);
        } catch (BadValue e) {
            throw new BadValue("before the update, " + e.getMessage());
        }
    }

    private R oldRow(Map<Object, @Nullable Object> row) {
        return shape.hasPrimaryKey() ? shape.readPartly(row, conventions) : shape.read(row, conventions);
    }

    private void putColumns(Map<?, ?> written, Map<Object, @Nullable Object> row) {
        row.putAll(written);
        for (Structure.Member column : columns) {
            Object value = written.get(column.name());
            if (value != null) {
                row.put(column.name(), isZeroDate(value, column) ? null : values.apply(value, column.structure()));
            }
        }
    }

    /** MySQL's stand-in for a missing date, which Debezium makes NULL too. */
    private static boolean isZeroDate(Object value, Structure.Member column) {
        return (column.structure() == Structure.Simple.DATE
                        || column.structure().isTimestamp())
                && value instanceof String text
                && text.startsWith("0000-00-00");
    }
}
