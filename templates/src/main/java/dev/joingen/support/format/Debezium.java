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
public record Debezium<R>(RowShape<R> shape, Input<R> input) {
    /** The changes in one event. Where the primary key stays, an update's new row is all that is needed. */
    public List<Change<R>> read(@Nullable Object plain, Conventions conventions) {
        Map<?, ?> event = plain == null ? null : Nested.object(plain);
        if (event != null && !event.containsKey("op") && event.containsKey("payload")) {
            Object payload = event.get("payload");
            event = payload == null ? null : Nested.object(payload);
        }
        // A tombstone follows a deletion, and says nothing more.
        if (event == null) {
            return List.of();
        }
        return switch (String.valueOf(event.get("op"))) {
            case "c", "r" -> List.of(Change.insert(row(event, "after", conventions)));
            case "u" -> update(event, conventions);
            case "d" -> List.of(deletion(event, conventions));
            case "m" -> List.of();
            case "t" -> throw new BadValue("a join cannot apply the truncation of a table");
            default -> throw new BadValue("it is not a Debezium event, whose op is c, r, u or d");
        };
    }

    private List<Change<R>> update(Map<?, ?> event, Conventions conventions) {
        Change<R> after = new Change<>(RowKind.UPDATE_AFTER, row(event, "after", conventions));
        if (!shape.hasPrimaryKey() && !input.holdsVersions()) {
            return List.of(new Change<>(RowKind.UPDATE_BEFORE, row(event, "before", conventions)), after);
        }
        if (event.get("before") == null) {
            return List.of(after);
        }
        Change<R> before = deletion(event, conventions);
        return Objects.equals(identity(before.row()), identity(after.row())) ? List.of(after) : List.of(before, after);
    }

    /** Without a primary key, a temporal join's versions are those of its key. */
    private @Nullable Object identity(R row) {
        return !shape.hasPrimaryKey() && input instanceof JoinSide<R, ?, ?> side
                ? side.key(row)
                : input.primaryKey(row);
    }

    private Change<R> deletion(Map<?, ?> event, Conventions conventions) {
        Object millis = event.get("source") instanceof Map<?, ?> source ? source.get("ts_ms") : null;
        Long at = Nested.readPart(Scalars.LONG, millis, conventions, ".source.ts_ms");
        return new Change<>(
                RowKind.DELETE, row(event, "before", conventions), at == null ? null : Instant.ofEpochMilli(at));
    }

    private R row(Map<?, ?> event, String part, Conventions conventions) {
        Object plain = event.get(part);
        boolean before = part.equals("before");
        if (plain == null) {
            throw new BadValue("the event has no " + part
                    + (before ? "; give the input a primary_key, and have the table log its old rows" : ""));
        }
        try {
            return before && shape.hasPrimaryKey()
                    ? shape.readPartly(plain, conventions)
                    : shape.read(plain, conventions);
        } catch (BadValue e) {
            throw e.within("." + part);
        }
    }
}
