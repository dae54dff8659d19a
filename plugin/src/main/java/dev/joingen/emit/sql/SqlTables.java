package dev.joingen.emit.sql;

import dev.joingen.model.Names;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.SidePlan;
import dev.joingen.relation.Input;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A step's two sides as SQL tables. Names in SQL are plain ASCII, since Flink puts them into Java code of its own. */
public record SqlTables(Table left, Table right) {
    /**
     * One side.
     *
     * @param fields the column of each kept field, in order, or none if the fields are packed
     * @param packed the column that holds the kept row as one value, if a field has no plain SQL type
     * @param marker the last column, which is never NULL: the time, or else a constant
     */
    public record Table(
            SidePlan side,
            String name,
            List<String> keys,
            Map<String, String> fields,
            @Nullable String packed,
            String marker) {
        /** The columns that make a kept row. */
        List<String> kept() {
            return Stream.of(fields.values().stream(), Stream.ofNullable(packed), Stream.of(marker))
                    .flatMap(names -> names)
                    .toList();
        }

        String column(String column) {
            return "`" + name + "`.`" + column + "`";
        }
    }

    public static SqlTables of(JoinNode step) {
        Names names = new Names();
        return new SqlTables(
                table(step.left(), names.distinct(plain(step.left().input().name(), "left_rows"))),
                table(step.right(), names.distinct(plain(step.right().input().name(), "right_rows"))));
    }

    private static Table table(SidePlan side, String name) {
        Names names = new Names("rowtime", "proctime", "window_start", "window_end", "window_time");
        boolean packed =
                side.kept().components().stream().anyMatch(one -> !one.type().isSqlColumn());
        Map<String, String> fields = new LinkedHashMap<>();
        if (!packed) {
            side.kept()
                    .components()
                    .forEach(one -> fields.put(
                            one.name(), names.distinct(plain(one.name().strip(), "field"))));
        }
        Input.Time time = side.timed() ? side.input().time() : null;
        String marker =
                names.distinct(time == null ? "present" : plain(time.field().name(), "event_time"));
        List<String> keys =
                side.keys().stream().map(key -> names.distinct("join_key")).toList();
        return new Table(side, name, keys, fields, packed ? names.distinct("fields") : null, marker);
    }

    private static String plain(String name, String otherwise) {
        return name.matches("[A-Za-z_][A-Za-z0-9_]*") ? name : otherwise;
    }
}
