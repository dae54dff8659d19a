package dev.joingen.support.format.cdc;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.format.AbsentKeys;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Envelope;
import dev.joingen.support.format.KeyPath;
import dev.joingen.support.format.Metadata;
import dev.joingen.support.format.Nested;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.Scalars;
import dev.joingen.support.format.Structure;
import dev.joingen.support.input.Input;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads Debezium's change events, with or without their schema's envelope. */
public final class DebeziumEvents<R> {
    /** How a decimal in a string is written, where no schema says. */
    public enum Decimals {
        /** Either way. One that could be both is rejected. */
        DETECTED,
        /** As Base64 of its unscaled value, at the field's scale. */
        BINARY,
        TEXT
    }

    private final RowShape<R> shape;
    private final List<Structure.Member> columns;
    private final Set<String> ofTheEvent;
    private final List<String> primaryKey;
    private final EventFilter filter;
    private final Updates<R> updates;
    private final KeyOnlyDeletions<R> keyOnlyDeletions;
    private final DebeziumValues values;
    private final Conventions conventions;
    private final AbsentKeys absent;

    /** What is known of a Kafka message besides its value. Its key is read only when it is needed. */
    public record Message(Map<Metadata, Object> metadata, Supplier<@Nullable Object> key) {
        /** For an event in a file. */
        public static final Message NONE = new Message(Map.of(), () -> null);
    }

    /** The time is that of the change, if it is known. */
    private record Event(
            Envelope body,
            Message message,
            Operation operation,
            @Nullable Instant at) {}

    DebeziumEvents(RowShape<R> shape, Input<R> input, EventFilter filter, Decimals decimals, Conventions conventions) {
        this.shape = shape;
        this.columns = shape.structure().members();
        this.ofTheEvent =
                shape.sources().stream().filter(TableColumns::leadsIntoEvent).collect(Collectors.toSet());
        this.primaryKey = shape.primaryKey().structure().names();
        this.filter = filter;
        this.updates = new Updates<>(input, shape);
        this.keyOnlyDeletions = new KeyOnlyDeletions<>(shape, !updates.replaceByKey() && !filter.readsPlainEvents());
        this.values = new DebeziumValues(decimals);
        this.conventions = conventions;
        this.absent = new AbsentKeys(shape.structure().names(), conventions.notices(), 100);
    }

    /** Whether the value is no event, but the mark that lets Kafka drop a deleted key. */
    public static boolean isTombstone(@Nullable Object plain) {
        return body(plain).payload() == null;
    }

    private static Envelope body(@Nullable Object plain) {
        Map<?, ?> object = plain == null ? null : Nested.object(plain);
        if (object == null || object.containsKey("op") || !object.containsKey("payload")) {
            return new Envelope(null, object);
        }
        Object payload = object.get("payload");
        return new Envelope(
                object.get("schema") instanceof Map<?, ?> schema ? schema : null,
                payload == null ? null : Nested.object(payload));
    }

    /** The changes in one event. Where the primary key stays, an update's new row is all that is needed. */
    public List<Change<R>> read(@Nullable Object plain, Message message) {
        Envelope body = body(plain);
        if (!(body.payload() instanceof Map<?, ?> payload)) {
            return tombstone(new Event(body, message, Operation.DELETE, (Instant)
                    message.metadata().get(Metadata.TIMESTAMP)));
        }
        String op = String.valueOf(payload.get("op"));
        if (op.equals("m")
                || !filter.wants(
                        KeyPath.find(payload, "source.db"),
                        KeyPath.find(payload, "source.schema"),
                        KeyPath.find(payload, "source.table"))) {
            return List.of();
        }
        if (op.equals("t")) {
            return filter.truncation();
        }
        Operation operation = operationOf(op);
        if (operation == null) {
            throw new BadValue("it is not a Debezium event, whose op is c, r, u or d");
        }
        Long millis =
                Nested.readPart(Scalars.LONG, KeyPath.find(payload, "source.ts_ms"), conventions, ".source.ts_ms");
        return filter.wants(operation)
                ? changes(new Event(body, message, operation, millis == null ? null : Instant.ofEpochMilli(millis)))
                : List.of();
    }

    static @Nullable Operation operationOf(String op) {
        return switch (op) {
            case "c", "r" -> Operation.INSERT;
            case "u" -> Operation.UPDATE;
            case "d" -> Operation.DELETE;
            default -> null;
        };
    }

    private List<Change<R>> changes(Event event) {
        if (filter.readsPlainEvents()) {
            return List.of(Change.insert(row(event, event.operation() == Operation.DELETE ? "before" : "after")));
        }
        return switch (event.operation()) {
            case INSERT -> updates.insertion(row(event, "after"));
            case UPDATE -> update(event);
            case DELETE -> updates.deletion(deleted(event), event.at());
        };
    }

    /** The same for a wanted event whose rows have been read already. Null if it lacks a row that it needs, or may do so. */
    @Nullable
    List<Change<R>> ofWholeRows(Operation operation, @Nullable R before, @Nullable R after, @Nullable Instant at) {
        R row = operation == Operation.DELETE ? before : after;
        if (row == null) {
            return null;
        }
        if (operation != Operation.DELETE) {
            keyOnlyDeletions.noteAdded(row);
        }
        if (filter.readsPlainEvents() || operation == Operation.INSERT) {
            return updates.insertion(row);
        }
        if (operation == Operation.DELETE) {
            return keyOnlyDeletions.possibleKey(row) != null ? null : updates.deletion(row, at);
        }
        return before == null && !updates.replaceByKey() ? null : updates.of(before, row, at);
    }

    EventFilter filter() {
        return filter;
    }

    RowBuilder<R> newBuilder() {
        return new RowBuilder<>(shape, conventions);
    }

    DebeziumValues values() {
        return values;
    }

    /** For a new row that was not read here. */
    void saw(RowBuilder<R> row) {
        absent.see(row);
    }

    /** Compaction can leave a tombstone without its deletion. One that names no row is no error, since it may just repeat a deletion. */
    private List<Change<R>> tombstone(Event event) {
        // A tombstone does not say of which table it is, and has no row to give as an event.
        if (filter.table() != null || filter.readsPlainEvents()) {
            return List.of();
        }
        R row = deletedByKey(event);
        if (row == null && !event.message().equals(Message.NONE)) {
            conventions
                    .notices()
                    .once(
                            "",
                            "a tombstone came without its deletion and is ignored, since its key does not give the input's primary_key.",
                            "");
        }
        return row == null ? List.of() : updates.deletion(row, event.at());
    }

    private List<Change<R>> update(Event event) {
        R after = row(event, "after");
        boolean goesWithoutBefore =
                updates.replaceByKey() && event.body().at("before").payload() == null;
        return updates.of(goesWithoutBefore ? null : row(event, "before"), after, event.at());
    }

    private R deleted(Event event) {
        R byKey = event.body().at("before").payload() == null ? deletedByKey(event) : null;
        return byKey != null
                ? byKey
                : keyOnlyDeletions.requireWhole(
                        row(event, "before"),
                        Nested.object(requireNonNull(event.body().at("before").payload())),
                        event.message().key());
    }

    /** The row that the message's key names, or null if that does not give the whole primary key. */
    private @Nullable R deletedByKey(Event event) {
        try {
            Envelope key =
                    Envelope.of(shape.hasPrimaryKey() ? event.message().key().get() : null);
            Object payload = key.payload();
            if (payload == null) {
                return null;
            }
            // A key of one column may be that value alone.
            Envelope row = payload instanceof Map || primaryKey.size() != 1
                    ? key
                    : new Envelope(null, Map.of(primaryKey.get(0), payload));
            Map<Object, @Nullable Object> plain = plain(event, row, true);
            return primaryKey.stream().map(plain::get).allMatch(Objects::nonNull)
                    ? shape.readPartly(plain, conventions)
                    : null;
        } catch (BadValue e) {
            return null;
        }
    }

    private R row(Event event, String part) {
        Envelope row = event.body().at(part);
        Object payload = row.payload();
        boolean before = part.equals("before");
        if (payload == null) {
            throw new BadValue("the event has no " + part
                    + (!before
                            ? ""
                            : shape.hasPrimaryKey()
                                    ? ", and no message key with the primary_key; have the table log its old rows"
                                    : filter.readsPlainEvents()
                                            ? "; have the table log its old rows"
                                            : "; give the input a primary_key, and have the table log its old rows"));
        }
        try {
            boolean keyOnly = before && shape.hasPrimaryKey();
            Map<Object, @Nullable Object> plain =
                    plain(event, new Envelope(row.schema(), Nested.object(payload)), keyOnly);
            if (!before) {
                absent.see(plain);
            }
            R read = keyOnly ? shape.readPartly(plain, conventions) : shape.read(plain, conventions);
            if (!before) {
                keyOnlyDeletions.noteAdded(read);
            }
            return read;
        } catch (BadValue e) {
            throw e.within("." + part);
        }
    }

    /** The plain values of the columns that the row or its event has. With {@code keyOnly}, no other column can be at fault. */
    private Map<Object, @Nullable Object> plain(Event event, Envelope row, boolean keyOnly) {
        Map<Object, @Nullable Object> plain = new HashMap<>(event.message().metadata());
        if (event.at() != null) {
            plain.put(Metadata.TIMESTAMP, event.at());
        }
        plain.put(Metadata.OP, event.operation().word());
        plain.put(Metadata.TABLE, event.body().at("source.table").payload());
        for (Structure.Member column : columns) {
            // The row may have a column that is itself called source.
            Envelope holder = ofTheEvent.contains(column.name())
                            && row.at(column.name()).payload() == null
                            && event.body().at(column.name()).payload() != null
                    ? event.body()
                    : row;
            try {
                if (holder.has(column.name())) {
                    plain.put(column.name(), values.column(holder, column));
                } else if (column.name().startsWith(TableColumns.BEFORE)
                        && event.body().at("before").payload() == null) {
                    if (event.operation() == Operation.UPDATE) {
                        throw new BadValue("the update has no before; have the table log its old rows");
                    }
                    plain.put(column.name(), null);
                }
            } catch (BadValue e) {
                if (!keyOnly || primaryKey.contains(column.name())) {
                    throw e.within("." + column.name());
                }
            }
        }
        return plain;
    }
}
