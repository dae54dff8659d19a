package dev.joingen.support.format.cdc;

import dev.joingen.support.Change;
import dev.joingen.support.format.AbsentKeys;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.KeyPath;
import dev.joingen.support.format.Metadata;
import dev.joingen.support.format.Nested;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Scalars;
import dev.joingen.support.format.Structure;
import dev.joingen.support.input.Input;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes an input's changes of the rows in Canal's or Maxwell's events. For one thread. */
final class BinlogRows<R> {
    /** After so many rows without a field's key, the log says so. */
    private static final int PATIENCE = 100;

    private final RowShape<R> shape;
    private final List<Structure.Member> columns;
    private final EventFilter filter;
    private final BinlogFormat<?> format;

    /** Whether the changes go on to {@link KeyMoves}. */
    private final boolean marksMoves;

    private final Conventions conventions;
    private final Updates<R> updates;
    private final KeyOnlyDeletions<R> keyOnlyDeletions;
    private final AbsentKeys absent;
    private final List<String> faults = new ArrayList<>();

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

    BinlogRows(RowShape<R> shape, Input<R> input, BinlogFormat<?> format, boolean marksMoves, Conventions conventions) {
        this.marksMoves = marksMoves;
        this.shape = shape;
        this.columns = shape.structure().members();
        this.filter = format.filter;
        this.format = format;
        this.conventions = conventions;
        this.updates = new Updates<>(input, shape);
        this.keyOnlyDeletions = new KeyOnlyDeletions<>(shape, deletesByValues());
        this.absent = new AbsentKeys(shape.structure().names(), conventions.notices(), PATIENCE);
    }

    /** Whether a row is taken back by all its values, since it has no key. */
    boolean deletesByValues() {
        return !updates.replaceByKey() && !filter.readsPlainEvents();
    }

    /** Notes why one row of an event is left out, while its others go on. */
    void leaveOut(String fault) {
        faults.add(fault);
    }

    List<String> takeFaults() {
        List<String> taken = List.copyOf(faults);
        faults.clear();
        return taken;
    }

    /** The changes of one row of an event. An update's old values are those of the columns that it has changed. */
    List<Change<R>> changes(
            Event event, Operation operation, @Nullable Instant at, @Nullable Object data, @Nullable Object old) {
        List<Change<R>> changes = read(event, operation, at, data, old);
        return marksMoves && !filter.readsPlainEvents()
                ? changes.stream()
                        .map(change -> KeyMoves.marked(change, operation, at))
                        .toList()
                : changes;
    }

    private List<Change<R>> read(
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
        Map<?, ?> written = Nested.object(data);
        putColumns(event, written, row);
        putValuesBefore(event, operation, written, old, row);
        if (operation == Operation.DELETE && !filter.readsPlainEvents()) {
            return updates.deletion(keyOnlyDeletions.requireWhole(oldRow(row), written, () -> null), at);
        }
        if (operation == Operation.UPDATE && old == null && deletesByValues()) {
            throw new BadValue(
                    "the update has no old values, so the row that it replaces is not known; give the input a primary_key");
        }
        absent.see(row);
        R after = shape.read(row, conventions);
        keyOnlyDeletions.noteAdded(after);
        if (operation == Operation.INSERT || filter.readsPlainEvents()) {
            return updates.insertion(after);
        }
        if (old != null) {
            putColumns(event, Nested.object(old), row);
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

    private void putColumns(Event event, Map<?, ?> written, Map<Object, @Nullable Object> row) {
        row.putAll(written);
        for (Structure.Member column : columns) {
            Object value = written.get(column.name());
            if (value != null) {
                row.put(column.name(), plain(event, column.name(), value, column));
            }
        }
    }

    /** The fields whose paths begin with {@code before}, unless the table has a column of that name. */
    private void putValuesBefore(
            Event event, Operation operation, Map<?, ?> data, @Nullable Object old, Map<Object, @Nullable Object> row) {
        for (Structure.Member column : columns) {
            if (column.name().startsWith(TableColumns.BEFORE) && !data.containsKey("before")) {
                if (operation == Operation.UPDATE && old == null) {
                    throw new BadValue("the update has no old values").within("." + column.name());
                }
                Map<Object, @Nullable Object> before = new HashMap<>(operation == Operation.INSERT ? Map.of() : data);
                before.putAll(operation == Operation.UPDATE && old != null ? Nested.object(old) : Map.of());
                String path = column.name().substring(TableColumns.BEFORE.length());
                Object value = KeyPath.find(before, path);
                row.put(column.name(), value == null ? null : plain(event, path, value, column));
            }
        }
    }

    private @Nullable Object plain(Event event, String name, Object written, Structure.Member column) {
        return isZeroDate(written, column) ? null : format.value(event, name, written, column.structure());
    }

    /** MySQL's stand-in for a missing date, which Debezium makes NULL too. */
    private static boolean isZeroDate(Object value, Structure.Member column) {
        return (column.structure() == Structure.Simple.DATE
                        || column.structure().isTimestamp()
                        || column.structure().isDateTime())
                && value instanceof String text
                && text.startsWith("0000-00-00");
    }
}
