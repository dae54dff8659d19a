package dev.joingen.compat;

import static java.util.stream.Collectors.joining;

import dev.joingen.check.expr.Expr;
import dev.joingen.check.expr.Op;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.JavaFunction;
import dev.joingen.spec.JoinType;
import dev.joingen.spec.Match;
import dev.joingen.spec.Strategy;
import dev.joingen.spec.Type;
import java.time.Duration;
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
            case ONCE -> "once";
        };
    }

    static String of(Endpoint.Kind kind) {
        return switch (kind) {
            case FILE -> "file";
            case KAFKA -> "kafka";
            case JDBC -> "jdbc";
            case CONNECTOR -> "connector";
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

    /** Such as {@code sliding size=1h slide=15m}. */
    static String of(Bound bound) {
        if (bound instanceof Bound.Tumbling window) {
            return "tumbling size=" + of(window.size())
                    + (window.zone() == null ? "" : " zone=" + window.zone().getId()) + offset(window.offset());
        } else if (bound instanceof Bound.Sliding window) {
            return "sliding size=" + of(window.size()) + " slide=" + of(window.slide()) + offset(window.offset());
        } else if (bound instanceof Bound.Cumulative window) {
            return "cumulative size=" + of(window.size()) + " step=" + of(window.step()) + offset(window.offset());
        } else if (bound instanceof Bound.Session session) {
            return "session gap=" + of(session.gap());
        } else if (bound instanceof Bound.Interval interval) {
            return "interval from=" + of(interval.first()) + " to=" + of(interval.last())
                    + (interval.of() == null ? "" : " of=" + interval.of().text());
        } else if (bound instanceof Bound.Temporal temporal) {
            return "temporal" + (temporal.maxAge() == null ? "" : " max_age=" + of(temporal.maxAge()));
        } else if (bound instanceof Bound.Lookup) {
            return "lookup";
        } else if (bound instanceof Bound.Unbounded) {
            return "unbounded";
        }
        throw new IllegalArgumentException("the lock file has no notation for " + bound);
    }

    private static String offset(Duration offset) {
        return offset.isZero() ? "" : " offset=" + of(offset);
    }

    static String of(Type type, boolean nullable) {
        return of(type) + (nullable ? "" : NOT_NULL);
    }

    static String of(Type type) {
        if (type instanceof Type.Decimal decimal) {
            return "decimal(" + decimal.precision() + "," + decimal.scale() + ")";
        } else if (type instanceof Type.ArrayOf array) {
            return "array<" + of(array.element()) + ">";
        } else if (type instanceof Type.MapOf map) {
            return "map<" + of(map.key()) + "," + of(map.value()) + ">";
        } else if (type instanceof Type.RowOf row) {
            return row.members().stream()
                    .map(member -> member.name() + " " + of(member.type()))
                    .collect(joining(", ", "row<", ">"));
        }
        return switch ((Type.Simple) type) {
            case SHORT -> "short";
            case INT -> "int";
            case LONG -> "long";
            case FLOAT -> "float";
            case DOUBLE -> "double";
            case STRING -> "string";
            case BOOLEAN -> "boolean";
            case DATE -> "date";
            case TIMESTAMP -> "timestamp";
            case BYTES -> "bytes";
            case NULL -> "null";
        };
    }

    /** Every operation is written as a call, such as {@code GREATER(orders.total, 0)}. */
    static String of(Expr expr) {
        if (expr instanceof Expr.Call call) {
            String end = call.op() == Op.CAST ? " AS " + of(call.type()) + ")" : ")";
            return call.args().stream().map(Notation::of).collect(joining(", ", of(call.op()) + "(", end));
        } else if (expr instanceof Expr.Ref ref) {
            return ref.field().input() + "." + ref.field().name();
        } else if (expr instanceof Expr.Literal literal) {
            return literal(literal.value());
        }
        return ((Expr.WindowBound) expr).end() ? "window_end" : "window_start";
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
            case DIVIDE -> "DIVIDE";
            case MOD -> "MOD";
            case NEGATE -> "NEGATE";
            case ABS -> "ABS";
            case ROUND -> "ROUND";
            case CASE -> "CASE";
            case COALESCE -> "COALESCE";
            case CAST -> "CAST";
            case CONCAT -> "CONCAT";
            case LOWER -> "LOWER";
            case UPPER -> "UPPER";
            case TRIM -> "TRIM";
            case TRIM_START -> "TRIM_START";
            case TRIM_END -> "TRIM_END";
            case SUBSTRING -> "SUBSTRING";
            case CHAR_LENGTH -> "CHAR_LENGTH";
            case PLUS_MILLIS -> "PLUS_MILLIS";
            case PLUS_MONTHS -> "PLUS_MONTHS";
            case UNITS_BETWEEN -> "UNITS_BETWEEN";
            case MONTHS_BETWEEN -> "MONTHS_BETWEEN";
            case DATE_FORMAT -> "DATE_FORMAT";
            case ELEMENT -> "ELEMENT";
            case MAP_VALUE -> "MAP_VALUE";
            case MEMBER -> "MEMBER";
            case FUNCTION -> "FUNCTION";
        };
    }
}
