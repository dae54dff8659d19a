package dev.joingen.support.format.cdc;

import dev.joingen.support.Bytes;
import dev.joingen.support.Change;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Structure;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Canal's flat messages. One has all rows of a statement, with every value as text. */
public final class CanalJson extends BinlogFormat<CanalJson> {
    private static final long serialVersionUID = 1L;

    @Override
    CanalJson self() {
        return this;
    }

    @Override
    <T> List<Change<T>> read(BinlogRows<T> rows, BinlogRows.Event event) {
        if (event.type().equals("TRUNCATE")) {
            return filter.truncation();
        }
        // A QUERY only repeats the statement whose rows follow.
        if (Objects.equals(event.body().get("isDdl"), true) || event.type().equals("QUERY")) {
            return List.of();
        }
        Operation operation = switch (event.type()) {
            case "INSERT" -> Operation.INSERT;
            case "UPDATE" -> Operation.UPDATE;
            case "DELETE" -> Operation.DELETE;
            default ->
                throw BadValue.isNot(event.type(), "a type of Canal's, which are INSERT, UPDATE and DELETE")
                        .within(".type");
        };
        if (!(event.body().get("data") instanceof List<?> data)) {
            throw new BadValue("it is not a list of rows").within(".data");
        }
        List<?> old = event.body().get("old") instanceof List<?> list ? list : List.of();
        Instant at = event.time("es", ChronoUnit.MILLIS);
        List<Change<T>> changes = new ArrayList<>();
        for (int i = 0; i < data.size(); i++) {
            try {
                changes.addAll(rows.changes(event, operation, at, data.get(i), i < old.size() ? old.get(i) : null));
            } catch (BadValue e) {
                throw new BadValue("row " + (i + 1) + " of its data: " + e.getMessage());
            }
        }
        return changes;
    }

    /** Canal writes each byte as the character that has its number. */
    @Override
    Object value(Object written, Structure wanted) {
        return wanted == Structure.Simple.BYTES && written instanceof String text
                ? Bytes.of(text.getBytes(StandardCharsets.ISO_8859_1)).toBase64()
                : written;
    }
}
