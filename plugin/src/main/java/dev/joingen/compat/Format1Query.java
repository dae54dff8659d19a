package dev.joingen.compat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.joingen.model.Bound;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import dev.joingen.model.JoinType;
import dev.joingen.model.Names;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.RecordPlan;
import dev.joingen.plan.SidePlan;
import dev.joingen.relation.Input;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The hash by which a lock file of format 1 knows a step's SQL query. A hash cannot be read back, so this writes the query to the
 * letter as joingen 0.1.0 did. It shares no text with the emitter, which is therefore free to change. This class is not.
 */
final class Format1Query {
    private static final List<String> WINDOW_BOUNDS = List.of("window_start", "window_end");
    private static final Map<Op, String> INFIX = Map.ofEntries(
            Map.entry(Op.AND, "AND"),
            Map.entry(Op.OR, "OR"),
            Map.entry(Op.EQUAL, "="),
            Map.entry(Op.NOT_EQUAL, "<>"),
            Map.entry(Op.LESS, "<"),
            Map.entry(Op.AT_MOST, "<="),
            Map.entry(Op.GREATER, ">"),
            Map.entry(Op.AT_LEAST, ">="),
            Map.entry(Op.ADD, "+"),
            Map.entry(Op.SUBTRACT, "-"),
            Map.entry(Op.MULTIPLY, "*"));
    private static final Map<Op, String> UNARY = Map.of(
            Op.NOT, "(NOT %s)", Op.IS_NULL, "(%s IS NULL)", Op.IS_TRUE, "(%s IS TRUE)", Op.IS_FALSE, "(%s IS FALSE)");

    private final JoinNode step;
    private final Bound bound;
    private final Table left;
    private final Table right;

    Format1Query(JoinNode step) {
        Names tables = new Names();
        this.step = step;
        this.bound = step.bound();
        this.left =
                new Table(step.left(), tables.distinct(plain(step.left().input().name(), "left_rows")));
        this.right = new Table(
                step.right(), tables.distinct(plain(step.right().input().name(), "right_rows")));
    }

    String hash() {
        List<String> selected = new ArrayList<>(left.kept);
        selected.addAll(step.type().showsRight() ? right.kept : List.of());
        for (String end : bound instanceof Bound.Window ? WINDOW_BOUNDS : List.<String>of()) {
            selected.add(
                    step.type().padsLeft()
                            ? "COALESCE(%s, %s) AS `%s`".formatted(left.column(end), right.column(end), end)
                            : left.column(end));
        }
        String hint = Objects.equals(
                        step.left().retention().ttl(), step.right().retention().ttl())
                ? ""
                : " /*+ STATE_TTL(%s, %s) */".formatted(left.ttl(), right.ttl());
        String text = "\n\nSELECT" + hint + "\n  " + String.join(",\n  ", selected) + "\nFROM " + from(left) + "\n"
                + join() + "\n";
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }

    private String join() {
        if (!step.type().showsRight()) {
            return (step.type() == JoinType.ANTI ? "WHERE NOT" : "WHERE") + " EXISTS (\n  SELECT 1\n  FROM "
                    + from(right) + "\n  WHERE " + String.join("\n    AND ", tests()) + "\n)";
        }
        String asOf = bound instanceof Bound.Temporal || bound instanceof Bound.Lookup
                ? " FOR SYSTEM_TIME AS OF %s AS `%s`"
                        .formatted(left.column(bound.needsTime() ? "rowtime" : "proctime"), right.name)
                : "";
        return Notation.of(step.type()).toUpperCase(Locale.ROOT) + " JOIN " + from(right) + asOf + "\n  ON "
                + String.join("\n  AND ", tests());
    }

    private List<String> tests() {
        List<String> tests = new ArrayList<>();
        IntStream.range(0, left.keys.size()).forEach(i -> tests.add(left.keys.get(i) + " = " + right.keys.get(i)));
        if (bound instanceof Bound.Window) {
            WINDOW_BOUNDS.forEach(end -> tests.add(left.column(end) + " = " + right.column(end)));
        } else if (bound instanceof Bound.Interval interval) {
            tests.add(right.column("rowtime")
                    + Stream.of(interval.first(), interval.last())
                            .map(end ->
                                    left.column("rowtime") + (end.isNegative() ? " - " : " + ") + interval(end.abs()))
                            .collect(joining(" AND ", " BETWEEN ", "")));
        }
        Formula condition = step.condition();
        if (condition != null && !(bound instanceof Bound.Temporal)) {
            boolean inSql = step.type().showsRight()
                    && !(bound instanceof Bound.Lookup)
                    && !left.packed
                    && !right.packed
                    && condition.expr().fields().findAny().isPresent()
                    && condition.expr().parts().allMatch(Format1Query::wasSql);
            tests.add(
                    inSql
                            ? term(condition.expr())
                            : "passes(%s, %s) -- %s"
                                    .formatted(
                                            String.join(", ", left.kept),
                                            String.join(", ", right.kept),
                                            condition.text().replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ")));
        }
        return tests;
    }

    private static boolean wasSql(Expr part) {
        Type type = part.type();
        if (type.isFloating() || type.isNested() || type == Type.Simple.BYTES) {
            return false;
        } else if (part instanceof Expr.Literal literal) {
            return literal.value() instanceof BigDecimal
                    || (literal.value() instanceof String text && text.matches("[\\w.:/@-]+( [\\w.:/@-]+)*"));
        } else if (part instanceof Expr.Call call) {
            Type operand = call.arg(0).type();
            return call.fields().findAny().isPresent()
                    && switch (call.op()) {
                        case LESS, AT_MOST, GREATER, AT_LEAST -> operand != Type.Simple.STRING;
                        case ADD, SUBTRACT, MULTIPLY -> type == Type.Simple.INT || type == Type.Simple.LONG;
                        case CAST -> type.isExact() && operand.isExact() && Coercion.holds(type, operand);
                        default -> INFIX.containsKey(call.op()) || UNARY.containsKey(call.op());
                    };
        }
        return part instanceof Expr.Ref || part instanceof Expr.WindowBound;
    }

    private String term(Expr expr) {
        if (expr instanceof Expr.Ref ref) {
            Table table = step.left().input().fields().contains(ref.field()) ? left : right;
            return table.fields.getOrDefault(ref.field().name(), table.kept.get(table.kept.size() - 1));
        } else if (expr instanceof Expr.Literal literal) {
            String text =
                    literal.value() instanceof BigDecimal number ? number.toPlainString() : "'" + literal.value() + "'";
            return literal.type() == Type.Simple.LONG ? cast(text, literal.type()) : text;
        }
        Expr.Call call = (Expr.Call) expr;
        String unary = UNARY.get(call.op());
        if (call.op() == Op.CAST) {
            return cast(term(call.arg(0)), call.type());
        }
        return unary != null
                ? unary.formatted(term(call.arg(0)))
                : call.args().stream().map(this::term).collect(joining(" " + INFIX.get(call.op()) + " ", "(", ")"));
    }

    private static String cast(String term, Type exact) {
        return "CAST(%s AS %s)"
                .formatted(
                        term,
                        Notation.of(exact)
                                .replace("short", "smallint")
                                .replace("long", "bigint")
                                .toUpperCase(Locale.ROOT));
    }

    private String from(Table table) {
        if (step.sharesWindow()) {
            return table.inWindows("TUMBLE", Duration.ofMillis(1));
        } else if (bound instanceof Bound.Tumbling window) {
            return table.inWindows("TUMBLE", window.size(), window.offset());
        } else if (bound instanceof Bound.Sliding window) {
            return table.inWindows("HOP", window.slide(), window.size(), window.offset());
        }
        return bound instanceof Bound.Cumulative window
                ? table.inWindows("CUMULATE", window.step(), window.size(), window.offset())
                : "`" + table.name + "`";
    }

    private static String interval(Duration length) {
        return Stream.of(ChronoUnit.SECONDS, ChronoUnit.MINUTES, ChronoUnit.HOURS, ChronoUnit.DAYS)
                .filter(unit -> length.toMillis() % unit.getDuration().toMillis() == 0
                        && length.dividedBy(unit.getDuration()) < 60)
                .findFirst()
                .map(unit -> "INTERVAL '" + length.dividedBy(unit.getDuration()) + "' "
                        + unit.name().replaceFirst("S$", ""))
                .orElse(String.format(
                        Locale.ROOT,
                        "INTERVAL '%d %02d:%02d:%02d.%03d' DAY(3) TO SECOND(3)",
                        length.toDays(),
                        length.toHoursPart(),
                        length.toMinutesPart(),
                        length.toSecondsPart(),
                        length.toMillisPart()));
    }

    private static String plain(String name, String otherwise) {
        return name.matches("[A-Za-z_]\\w*") ? name : otherwise;
    }

    /** One side. Its columns are held as the query wrote them. */
    private static final class Table {
        final SidePlan side;
        final String name;
        final boolean packed;
        final Map<String, String> fields = new LinkedHashMap<>();
        final List<String> keys;
        final List<String> kept = new ArrayList<>();

        Table(SidePlan side, String name) {
            this.side = side;
            this.name = name;
            Names columns = new Names("rowtime", "proctime", "window_start", "window_end", "window_time");
            List<RecordPlan.Component> parts = side.kept().components();
            packed = parts.stream().anyMatch(part -> part.type().isNested() || part.type() == Type.Simple.BYTES);
            parts.stream()
                    .filter(part -> !packed)
                    .forEach(part -> fields.put(
                            part.name(),
                            column(columns.distinct(plain(part.name().strip(), "field")))));
            Input.Time time = side.timed() ? side.input().time() : null;
            String last = column(columns.distinct(
                    time == null ? "present" : plain(time.field().name(), "event_time")));
            keys = side.keys().stream()
                    .map(key -> column(columns.distinct("join_key")))
                    .toList();
            kept.addAll(packed ? List.of(column(columns.distinct("fields"))) : fields.values());
            kept.add(last);
        }

        String column(String column) {
            return "`" + name + "`.`" + column + "`";
        }

        String ttl() {
            Duration ttl = side.retention().ttl();
            return "'" + name + "' = '" + (ttl == null ? 0 : ttl.toMillis()) + " ms'";
        }

        String inWindows(String function, Duration... lengths) {
            String intervals = Stream.of(lengths)
                    .filter(length -> !length.isZero())
                    .map(Format1Query::interval)
                    .collect(joining(", "));
            return "(SELECT * FROM TABLE(%s(TABLE `%s`, DESCRIPTOR(`rowtime`), %s))) AS `%2$s`"
                    .formatted(function, name, intervals);
        }
    }
}
