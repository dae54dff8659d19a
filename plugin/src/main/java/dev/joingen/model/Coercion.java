package dev.joingen.model;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Type.Decimal;
import dev.joingen.model.Type.Simple;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which types go together, and the casts between them. */
public final class Coercion {
    private Coercion() {}

    /** The type that holds values of both, as for the results of a CASE, or null if there is none. */
    public static @Nullable Type common(Type a, Type b) {
        if (a.equals(b) || b == Simple.NULL) {
            return a;
        }
        if (a == Simple.NULL) {
            return b;
        }
        if (a.isTime() && b.isTime()) {
            if (a == Simple.DATE || b == Simple.DATE) {
                return a == Simple.DATE ? b : a;
            }
            int digits = Math.max(a.digitsOfSeconds(), b.digitsOfSeconds());
            return a.isTimestamp() || b.isTimestamp() ? Simple.timestamp(digits) : Simple.dateTime(digits);
        }
        if (!a.isNumber() || !b.isNumber()) {
            return null;
        }
        if (a.isFloating() && b.isFloating()) {
            // Flink's planner takes the two as equally wide, and keeps the first.
            return a;
        }
        if (a instanceof Simple first && b instanceof Simple second) {
            return first.compareTo(second) > 0 ? a : b;
        }
        if (a.isFloating() || b.isFloating()) {
            return Simple.DOUBLE;
        }
        Decimal both = holding(a, b);
        int precision = Math.min(both.precision(), Decimal.MOST_DIGITS);
        return new Decimal(precision, precision - both.wholeDigits());
    }

    /** As {@link #common}, but by Flink's rule for COALESCE, which differs where there is a float. */
    public static @Nullable Type widest(Type a, Type b) {
        return (a.isFloating() && b == Simple.DOUBLE) || (a.isExact() && b == Simple.FLOAT) ? b : common(a, b);
    }

    /** The type in which two exact keys compare without loss. It may have more digits than a spec's type can. */
    public static Type exactKey(Type a, Type b) {
        return a.isWhole() && b.isWhole() ? requireNonNull(common(a, b)) : holding(a, b);
    }

    public static Decimal asDecimal(Type exact) {
        if (exact instanceof Decimal decimal) {
            return decimal;
        }
        return new Decimal(exact == Simple.SHORT ? 5 : exact == Simple.INT ? 10 : 19, 0);
    }

    private static Decimal holding(Type a, Type b) {
        int scale = Math.max(asDecimal(a).scale(), asDecimal(b).scale());
        return new Decimal(Math.max(asDecimal(a).wholeDigits(), asDecimal(b).wholeDigits()) + scale, scale);
    }

    public static boolean canCast(Type from, Type to) {
        if (from.equals(to) || from == Simple.NULL) {
            return true;
        }
        if (from.isNested() || to.isNested()) {
            return false;
        }
        return from == Simple.STRING
                || to == Simple.STRING
                || (from.isTime() && to.isTime())
                || (from.isTime() && from != Simple.DATE && to == Simple.TIME)
                || (to.isNumber() && (from.isNumber() || from == Simple.BOOLEAN))
                || (to == Simple.BOOLEAN && from.isWhole());
    }

    /** The value as another type, to which it can be cast. A literal that loses nothing is converted at once. */
    public static Expr cast(Expr value, Type type) {
        if (value.type().equals(type)) {
            return value;
        }
        if (value instanceof Expr.Literal literal) {
            if (literal.value() == null) {
                return new Expr.Literal(type, null);
            }
            if (literal.type().differsOnlyInDigits(type) && type.equals(common(literal.type(), type))) {
                return new Expr.Literal(type, literal.value());
            }
            if (literal.type().isExact() && type == Simple.DOUBLE) {
                return new Expr.Literal(type, literal.exact().doubleValue());
            }
            if (literal.type().isExact() && type.isExact() && holds(type, literal.type())) {
                return new Expr.Literal(
                        type, literal.exact().setScale(asDecimal(type).scale(), RoundingMode.UNNECESSARY));
            }
        }
        return new Expr.Call(Op.CAST, List.of(value), type, value.nullable() || canOverflow(value.type(), type));
    }

    /** A timestamp or a datetime with at least 3 digits. */
    public static Expr withMilliseconds(Expr time) {
        return time.type().digitsOfSeconds() >= 3
                ? time
                : cast(time, time.type().isTimestamp() ? Simple.TIMESTAMP : Simple.DATETIME);
    }

    /** Whether every value of the exact type fits the other exact type as it is. */
    public static boolean holds(Type wide, Type narrow) {
        if (wide.isWhole() && !narrow.isWhole()) {
            return false;
        }
        return asDecimal(wide).scale() >= asDecimal(narrow).scale()
                && asDecimal(wide).wholeDigits() >= asDecimal(narrow).wholeDigits();
    }

    /** A number with too many digits for a decimal becomes NULL. */
    private static boolean canOverflow(Type from, Type to) {
        return to instanceof Decimal && from != Simple.STRING && !(from.isExact() && holds(to, from));
    }
}
