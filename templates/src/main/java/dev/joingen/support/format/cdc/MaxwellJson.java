package dev.joingen.support.format.cdc;

import dev.joingen.support.Change;
import dev.joingen.support.format.BadValue;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.regex.Pattern;

/** Maxwell's events. Each has one row. */
public final class MaxwellJson extends BinlogFormat<MaxwellJson> {
    private static final long serialVersionUID = 1L;

    private static final Pattern WITHOUT_ROW =
            Pattern.compile("bootstrap-(start|complete)|(database|table)-(create|alter|drop)");

    @Override
    MaxwellJson self() {
        return this;
    }

    @Override
    <T> List<Change<T>> read(BinlogRows<T> rows, BinlogRows.Event event) {
        Operation operation = switch (event.type()) {
            case "insert", "bootstrap-insert" -> Operation.INSERT;
            case "update" -> Operation.UPDATE;
            case "delete" -> Operation.DELETE;
            default -> null;
        };
        if (event.type().equals("bootstrap-insert") && rows.deletesByValues()) {
            throw new BadValue(
                    "a bootstrap repeats rows that may have been read already; give the input a primary_key");
        }
        if (operation != null) {
            return rows.changes(
                    event,
                    operation,
                    event.time("ts", ChronoUnit.SECONDS),
                    event.body().get("data"),
                    event.body().get("old"));
        }
        if (WITHOUT_ROW.matcher(event.type()).matches()) {
            return List.of();
        }
        throw BadValue.isNot(event.type(), "a type of Maxwell's, such as insert, update or delete")
                .within(".type");
    }
}
