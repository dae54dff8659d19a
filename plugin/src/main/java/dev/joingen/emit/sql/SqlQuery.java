package dev.joingen.emit.sql;

import static java.util.stream.Collectors.joining;

import dev.joingen.model.Bound;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.JoinType;
import dev.joingen.plan.JoinNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Writes a step's query. */
public final class SqlQuery {
    private final JoinNode step;
    private final SqlTables.Table left;
    private final SqlTables.Table right;

    public SqlQuery(JoinNode step) {
        SqlTables tables = SqlTables.of(step);
        this.step = step;
        this.left = tables.left();
        this.right = tables.right();
    }

    public String text() {
        return comment(step.sentence()) + "\n"
                + comment(around()) + "\n" + "SELECT" + hint() + "\n  " + String.join(",\n  ", selected()) + "\n"
                + "FROM " + source(left) + "\n"
                + join() + "\n";
    }

    private String around() {
        if (step.bound() instanceof Bound.Temporal) {
            return "After this query, the job tests the version for deletion, age and the condition, and applies select and where.";
        }
        return "The job "
                + (step.bound().needsTime() ? "sets aside late rows and NULL keys before this query, and " : "")
                + "applies the spec's select and where after it.";
    }

    /** One ttl for both inputs is a setting of the job. */
    private String hint() {
        if (Objects.equals(
                step.left().retention().ttl(), step.right().retention().ttl())) {
            return "";
        }
        return Stream.of(left, right)
                .map(table -> "'" + table.name() + "' = '"
                        + Objects.requireNonNullElse(table.side().retention().ttl(), Duration.ZERO)
                                .toMillis() + " ms'")
                .collect(joining(", ", " /*+ STATE_TTL(", ") */"));
    }

    private List<String> selected() {
        List<String> items = new ArrayList<>(kept(left));
        if (step.type().showsRight()) {
            items.addAll(kept(right));
        }
        for (String bound :
                step.bound() instanceof Bound.Window ? List.of("window_start", "window_end") : List.<String>of()) {
            items.add(
                    step.type().padsLeft()
                            ? "COALESCE(" + left.column(bound) + ", " + right.column(bound) + ") AS `" + bound + "`"
                            : left.column(bound));
        }
        return items;
    }

    private static List<String> kept(SqlTables.Table table) {
        return table.kept().stream().map(table::column).toList();
    }

    private String join() {
        if (step.type().showsRight()) {
            String asOf = switch (step.bound().rightRole()) {
                case STREAM -> "";
                case VERSIONS -> "rowtime";
                case TABLE -> "proctime";
            };
            String version =
                    asOf.isEmpty() ? "" : " FOR SYSTEM_TIME AS OF " + left.column(asOf) + " AS `" + right.name() + "`";
            return step.type().name() + " JOIN " + source(right) + version + "\n  ON "
                    + String.join("\n  AND ", tests());
        }
        return "WHERE " + (step.type() == JoinType.ANTI ? "NOT " : "") + "EXISTS (\n  SELECT 1\n  FROM " + source(right)
                + "\n  WHERE " + String.join("\n    AND ", tests()) + "\n)";
    }

    private List<String> tests() {
        List<String> tests = new ArrayList<>();
        for (int i = 0; i < left.keys().size(); i++) {
            tests.add(left.column(left.keys().get(i)) + " = "
                    + right.column(right.keys().get(i)));
        }
        List<String> sameWindow = Stream.of("window_start", "window_end")
                .map(bound -> left.column(bound) + " = " + right.column(bound))
                .toList();
        List<String> none = List.of();
        tests.addAll(step.bound()
                .match(
                        window -> sameWindow,
                        session -> sameWindow,
                        interval -> List.of(right.column("rowtime") + " BETWEEN " + later(interval.first()) + " AND "
                                + later(interval.last())),
                        temporal -> none,
                        lookup -> none,
                        unbounded -> none));
        if (step.condition() != null && !(step.bound() instanceof Bound.Temporal)) {
            tests.add(condition(step.condition()));
        }
        return tests;
    }

    /** It sees plain copies of the times: one more comparison of the rowtimes would make the join an unbounded one. */
    private String condition(Formula condition) {
        // In a lookup, the planner would take any equality as a part of the key.
        boolean plain = step.type().showsRight()
                && !(step.bound() instanceof Bound.Lookup)
                && left.packed() == null
                && right.packed() == null;
        if (plain && SqlExpressions.isPortable(condition.expr())) {
            return new SqlExpressions(this::column).term(condition.expr());
        }
        List<String> columns =
                Stream.concat(kept(left).stream(), kept(right).stream()).toList();
        return "passes(" + String.join(", ", columns) + ") " + comment(condition.text());
    }

    private String column(Field field) {
        SqlTables.Table table = step.left().input().fields().contains(field) ? left : right;
        return table.column(table.fields().getOrDefault(field.name(), table.marker()));
    }

    private String source(SqlTables.Table table) {
        String name = "`" + table.name() + "`";
        if (step.sharesWindow()) {
            // The rows of each shared window are all at its last millisecond.
            return windowed("TUMBLE", name, Duration.ofMillis(1));
        }
        return step.bound() instanceof Bound.FixedWindow window
                ? window.matchWindow(
                        tumbling -> windowed("TUMBLE", name, window.size(), window.offset()),
                        sliding -> windowed("HOP", name, sliding.slide(), window.size(), window.offset()),
                        cumulative -> windowed("CUMULATE", name, cumulative.step(), window.size(), window.offset()))
                : name;
    }

    /** The last length is an offset, which can be left out if it is 0. */
    private static String windowed(String function, String table, Duration... lengths) {
        String intervals = Stream.of(lengths)
                .filter(length -> !length.isZero())
                .map(SqlQuery::interval)
                .collect(joining(", "));
        return "(SELECT * FROM TABLE(" + function + "(TABLE " + table + ", DESCRIPTOR(`rowtime`), " + intervals
                + "))) AS " + table;
    }

    private String later(Duration distance) {
        return left.column("rowtime") + (distance.isNegative() ? " - " : " + ") + interval(distance.abs());
    }

    /** Flink takes no more than two digits of any unit but days. */
    private static String interval(Duration length) {
        for (TimeUnit unit : List.of(TimeUnit.SECONDS, TimeUnit.MINUTES, TimeUnit.HOURS, TimeUnit.DAYS)) {
            long amount = unit.convert(length);
            if (amount < 60 && unit.toMillis(amount) == length.toMillis()) {
                return "INTERVAL '" + amount + "' " + unit.name().replaceFirst("S$", "");
            }
        }
        return String.format(
                Locale.ROOT,
                "INTERVAL '%d %02d:%02d:%02d.%03d' DAY(3) TO SECOND(3)",
                length.toDays(),
                length.toHoursPart(),
                length.toMinutesPart(),
                length.toSecondsPart(),
                length.toMillisPart());
    }

    private static String comment(String text) {
        return "-- " + text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
    }
}
