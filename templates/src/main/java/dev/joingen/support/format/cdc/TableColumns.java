package dev.joingen.support.format.cdc;

import dev.joingen.support.format.Column;
import dev.joingen.support.format.RowShape;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the fields that a row has in its table from those that it gets from a change event. */
final class TableColumns {
    static final String BEFORE = "before.";
    private static final Pattern OF_THE_EVENT = Pattern.compile("(source|transaction|before)\\..*");

    private TableColumns() {}

    /** Whether a field's path leads into the event beside its row. */
    static boolean leadsIntoEvent(String path) {
        return OF_THE_EVENT.matcher(path).matches();
    }

    static <R> List<Column<R, ?>> in(RowShape<R> shape) {
        return shape.columns().stream()
                .filter(column -> !column.isMetadata() && !leadsIntoEvent(column.source()))
                .toList();
    }

    /** The row's values in them. Every event that has the row gives the same. */
    static <R> List<@Nullable Object> of(R row, RowShape<R> shape) {
        return in(shape).stream()
                .<@Nullable Object>map(column -> column.value(row))
                .toList();
    }
}
