package dev.joingen.support.format;

import dev.joingen.support.Change;
import dev.joingen.support.Input;
import dev.joingen.support.join.JoinSide;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Reads Debezium's change events, with or without their schema's envelope. */
public final class Debezium<R> {
    /** How a decimal in a string is written, where no schema says. */
    public enum Decimals {
        /** Either way. One that could be both is rejected. */
        DETECTED,
        /** As Base64 of its unscaled value, at the field's scale. */
        BINARY,
        TEXT
    }

    private final RowShape<R> shape;
    private final Structure.RowOf columns;
    private final Input<R> input;
    private final DebeziumValues values;

    private record Event(
            Map<?, ?> payload,
            @Nullable Map<?, ?> schema,
            Map<Metadata, Object> metadata,
            @Nullable Instant at,
            Conventions conventions) {}

    public Debezium(RowShape<R> shape, Input<R> input, Decimals decimals) {
        this.shape = shape;
        this.columns = shape.structure();
        this.input = input;
        this.values = new DebeziumValues(decimals);
    }

    /** The changes in one event. Where the primary key stays, an update's new row is all that is needed. */
    public List<Change<R>> read(@Nullable Object plain, Map<Metadata, Object> metadata, Conventions conventions) {
        Map<?, ?> payload = plain == null ? null : Nested.object(plain);
        Map<?, ?> schema = null;
        if (payload != null && !payload.containsKey("op") && payload.containsKey("payload")) {
            schema = payload.get("schema") instanceof Map<?, ?> own ? own : null;
            Object inner = payload.get("payload");
            payload = inner == null ? null : Nested.object(inner);
        }
        // A tombstone follows a deletion, and says nothing more.
        if (payload == null) {
            return List.of();
        }
        Object millis = payload.get("source") instanceof Map<?, ?> source ? source.get("ts_ms") : null;
        Long at = Nested.readPart(Scalars.LONG, millis, conventions, ".source.ts_ms");
        Event event = new Event(payload, schema, metadata, at == null ? null : Instant.ofEpochMilli(at), conventions);
        return switch (String.valueOf(payload.get("op"))) {
            case "c", "r" -> List.of(Change.insert(row(event, "after")));
            case "u" -> update(event);
            case "d" -> List.of(deletion(event));
            case "m" -> List.of();
            case "t" -> throw new BadValue("a join cannot apply the truncation of a table");
            default -> throw new BadValue("it is not a Debezium event, whose op is c, r, u or d");
        };
    }

    private List<Change<R>> update(Event event) {
        Change<R> after = new Change<>(RowKind.UPDATE_AFTER, row(event, "after"));
        if (!shape.hasPrimaryKey() && !input.holdsVersions()) {
            return List.of(new Change<>(RowKind.UPDATE_BEFORE, row(event, "before")), after);
        }
        if (event.payload().get("before") == null) {
            return List.of(after);
        }
        Change<R> before = deletion(event);
        return Objects.equals(identity(before.row()), identity(after.row())) ? List.of(after) : List.of(before, after);
    }

    /** Without a primary key, a temporal join's versions are those of its key. */
    private @Nullable Object identity(R row) {
        return !shape.hasPrimaryKey() && input instanceof JoinSide<R, ?, ?> side
                ? side.key(row)
                : input.primaryKey(row);
    }

    private Change<R> deletion(Event event) {
        return new Change<>(RowKind.DELETE, row(event, "before"), event.at());
    }

    private R row(Event event, String part) {
        Object plain = event.payload().get(part);
        boolean before = part.equals("before");
        if (plain == null) {
            throw new BadValue("the event has no " + part
                    + (before ? "; give the input a primary_key, and have the table log its old rows" : ""));
        }
        try {
            Map<Object, @Nullable Object> row =
                    values.row(Nested.object(plain), DebeziumValues.field(event.schema(), part), columns);
            row.putAll(event.metadata());
            if (event.at() != null) {
                row.put(Metadata.TIMESTAMP, event.at());
            }
            return before && shape.hasPrimaryKey()
                    ? shape.readPartly(row, event.conventions())
                    : shape.read(row, event.conventions());
        } catch (BadValue e) {
            throw e.within("." + part);
        }
    }
}
