package dev.joingen.compat;

import static java.util.stream.Collectors.joining;

import dev.joingen.model.AggregateCall;
import dev.joingen.model.Bound;
import dev.joingen.model.Emit;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.JavaFunction;
import dev.joingen.model.JoinType;
import dev.joingen.model.Match;
import dev.joingen.model.Op;
import dev.joingen.model.Strategy;
import dev.joingen.model.Type;
import dev.joingen.relation.Grouping;
import dev.joingen.relation.Select;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How the lock file writes each value. Users have committed these words, so each is spelled out here: renaming a constant or
 * rewording a message elsewhere changes none. Changing one here needs a new format of the file.
 */
final class Notation {
    static final String NOT_NULL = " not null";

    private Notation() {}

    static String of(Strategy strategy) {
        return switch (strategy) {
            case NATIVE -> "native";
            case COGROUP -> "cogroup";
            case UNION -> "union";
            case INTERVAL_JOIN -> "interval-join";
            case SQL -> "sql";
        };
    }

    static String of(JoinType type) {
        return switch (type) {
            case INNER -> "inner";
            case LEFT -> "left";
            case RIGHT -> "right";
            case FULL -> "full";
            case SEMI -> "semi";
            case ANTI -> "anti";
        };
    }

    static String of(Match match) {
        return switch (match) {
            case ALL -> "all";
            case FIRST -> "first";
            case LAST -> "last";
            case NEAREST -> "nearest";
            case ONCE -> "once";
        };
    }

    /** What a step's type gets after it. */
    static String of(Emit emit) {
        return switch (emit) {
            case USUAL -> "";
            case APPEND -> ", emit append";
            case EARLY -> ", emit early";
        };
    }

    static String of(Endpoint.Kind kind) {
        return switch (kind) {
            case FILE -> "file";
            case KAFKA -> "kafka";
            case JDBC -> "jdbc";
            case CONNECTOR -> "connector";
            case CLASS -> "class";
            case PRINT -> "print";
            case DROP -> "drop";
        };
    }

    /** In the largest unit that gives a whole number, such as 90s. */
    static String of(Duration duration) {
        long millis = duration.toMillis();
        if (millis == 0 || millis % 1_000 != 0) {
            return millis == 0 ? "0s" : millis + "ms";
        } else if (millis % 60_000 != 0) {
            return duration.toSeconds() + "s";
        } else if (millis % 3_600_000 != 0) {
            return duration.toMinutes() + "m";
        }
        return millis % 86_400_000 != 0 ? duration.toHours() + "h" : duration.toDays() + "d";
    }

    /** The other way round. */
    static Duration duration(long count, String unit) {
        return Duration.of(
                count,
                switch (unit) {
                    case "ms" -> ChronoUnit.MILLIS;
                    case "s" -> ChronoUnit.SECONDS;
                    case "m" -> ChronoUnit.MINUTES;
                    case "h" -> ChronoUnit.HOURS;
                    case "d" -> ChronoUnit.DAYS;
                    default -> throw new IllegalArgumentException(unit + " is no unit of the lock file");
                });
    }

    /** Such as {@code sliding size=1h slide=15m}. */
    static String of(Bound bound) {
        return bound.match(
                window -> window(window)
                        + (window.zone() == null ? "" : " zone=" + window.zone().getId())
                        + offset(window.offset()),
                session -> "session gap=" + of(session.gap()),
                interval -> "interval from=" + of(interval.first()) + " to=" + of(interval.last())
                        + (interval.of() == null ? "" : " of=" + interval.of().text()),
                temporal -> "temporal" + (temporal.maxAge() == null ? "" : " max_age=" + of(temporal.maxAge())),
                lookup -> "lookup",
                unbounded -> "unbounded");
    }

    private static String window(Bound.FixedWindow window) {
        return window.matchWindow(
                tumbling -> "tumbling size=" + of(window.size()),
                sliding -> "sliding size=" + of(window.size()) + " slide=" + of(sliding.slide()),
                cumulative -> "cumulative size=" + of(window.size()) + " step=" + of(cumulative.step()));
    }

    private static String offset(Duration offset) {
        return offset.isZero() ? "" : " offset=" + of(offset);
    }

    static String ofFields(List<Field> fields) {
        return fields.stream()
                .map(field -> field.name() + " " + of(field.type(), field.nullable()))
                .collect(joining(", "));
    }

    /** The expression and its type. */
    static String typed(Formula formula) {
        return of(formula.expr()) + " " + of(formula.type(), formula.expr().nullable());
    }

    static String of(Type type, boolean nullable) {
        return of(type) + (nullable ? "" : NOT_NULL);
    }

    static String of(Type type) {
        return type.match(
                Notation::simple,
                decimal -> "decimal(" + decimal.precision() + "," + decimal.scale() + ")",
                array -> "array<" + of(array.element()) + ">",
                map -> "map<" + of(map.key()) + "," + of(map.value()) + ">",
                row -> row.members().stream()
                        .map(member -> member.name() + " " + of(member.type()))
                        .collect(joining(", ", "row<", ">")));
    }

    private static String simple(Type.Simple type) {
        return switch (type) {
            case SHORT -> "short";
            case INT -> "int";
            case LONG -> "long";
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case STRING -> "string";
            case BOOLEAN -> "boolean";
            case DATE -> "date";
            case TIME -> "time";
            case TIMESTAMP -> "timestamp";
            case DATETIME -> "datetime";
            case BYTES -> "bytes";
            case NULL -> "null";
            default -> (type.isTimestamp() ? "timestamp(" : "datetime(") + type.digitsOfSeconds() + ")";
        };
    }

    /** Every operation is written as a call, such as {@code GREATER(orders.total, 0)}. */
    static String of(Expr expr) {
        String args = expr.args().stream().map(Notation::of).collect(joining(", "));
        return expr.match(
                ref -> ref.field().input() + "." + ref.field().name(),
                bound -> bound.end() ? "window_end" : "window_start",
                literal -> literal(literal.value()),
                call -> of(call, args),
                invocation -> invocation.routine().id() + "(" + args + ")");
    }

    private static String of(Expr.Call call, String args) {
        if (call.op() == Op.CAST || call.op() == Op.TOTAL) {
            return call.op() == Op.TOTAL && call.type().equals(call.arg(0).type())
                    ? args
                    : of(call.op()) + "(" + args + " AS " + of(call.type()) + ")";
        }
        return of(call.op()) + "(" + args + ")";
    }

    private static String literal(@Nullable Object value) {
        if (value instanceof JavaFunction function) {
            return function.owner().packageName() + "."
                    + String.join(".", function.owner().names()) + "#" + function.method();
        }
        return value instanceof String text ? "'" + text.replace("'", "''") + "'" : String.valueOf(value);
    }

    private static String of(Op op) {
        return switch (op) {
            case AND -> "AND";
            case OR -> "OR";
            case NOT -> "NOT";
            case IS_NULL -> "IS_NULL";
            case IS_TRUE -> "IS_TRUE";
            case IS_FALSE -> "IS_FALSE";
            case EQUAL -> "EQUAL";
            case NOT_EQUAL -> "NOT_EQUAL";
            case LESS -> "LESS";
            case AT_MOST -> "AT_MOST";
            case GREATER -> "GREATER";
            case AT_LEAST -> "AT_LEAST";
            case LIKE -> "LIKE";
            case ADD -> "ADD";
            case SUBTRACT -> "SUBTRACT";
            case MULTIPLY -> "MULTIPLY";
            case DIVIDE, MEAN -> "DIVIDE";
            case MOD -> "MOD";
            case NEGATE -> "NEGATE";
            case ABS -> "ABS";
            case ROUND -> "ROUND";
            case CASE -> "CASE";
            case COALESCE -> "COALESCE";
            case CAST, TOTAL -> "CAST";
            case CONCAT -> "CONCAT";
            case PLUS_MILLIS -> "PLUS_MILLIS";
            case PLUS_MONTHS -> "PLUS_MONTHS";
            case ELEMENT -> "ELEMENT";
            case MAP_VALUE -> "MAP_VALUE";
            case MEMBER -> "MEMBER";
            case ARRAY -> "ARRAY";
            case ROW -> "ROW";
            case FUNCTION -> "FUNCTION";
        };
    }

    static String of(Grouping grouping) {
        String keys = grouping.by().stream().map(Notation::typed).collect(joining(", ", "by (", ") "));
        return keys
                + switch (grouping.kind()) {
                    case WINDOWS -> of(Objects.requireNonNull(grouping.window()));
                    case SAME_WINDOWS -> "same windows";
                    case EACH -> "each";
                    case FRAMES -> "frames";
                    case CHANGELOG -> "changelog";
                };
    }

    static String ofCalls(List<AggregateCall> calls) {
        return calls.isEmpty() ? "none" : calls.stream().map(Notation::of).collect(joining(", "));
    }

    private static String of(AggregateCall call) {
        String kind = switch (call.kind()) {
            case COUNT -> "COUNT";
            case SUM -> "SUM";
            case MIN -> "MIN";
            case MAX -> "MAX";
            case COUNT_DISTINCT -> "COUNT_DISTINCT";
            case SUM_DISTINCT -> "SUM_DISTINCT";
            case ARRAY -> "ARRAY";
            case ARRAY_DISTINCT -> "ARRAY_DISTINCT";
        };
        return kind + "(" + (call.value() == null ? "" : typed(call.value()))
                + call.descending().stream()
                        .map(descending -> descending ? " desc" : " asc")
                        .collect(joining()) + ")" + ofWhere(call.filter());
    }

    static String ofColumns(List<Select.Column> columns) {
        return columns.stream()
                .map(column -> column.name() + " = " + typed(column.formula()))
                .collect(joining(", "));
    }

    /** It is empty without a test. */
    static String ofWhere(@Nullable Formula test) {
        return test == null ? "" : " if " + of(test.expr());
    }
}
