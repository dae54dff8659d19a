package dev.joingen.check.expr;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Decimal;
import dev.joingen.model.Type.Simple;
import java.math.BigDecimal;
import java.util.List;

/** The result types of arithmetic, as Flink SQL derives them. */
final class Arithmetic {
    /** What is kept of a scale when a result would have too many digits. */
    private static final int LEAST_SCALE = 6;

    private Arithmetic() {}

    static Expr binary(Op op, Expr left, Expr right) {
        Type type = requireNonNull(Coercion.common(left.type(), right.type()));
        Expr a = left.type() == Simple.NULL ? Coercion.cast(left, type) : left;
        Expr b = right.type() == Simple.NULL ? Coercion.cast(right, type) : right;
        if (type instanceof Decimal) {
            Decimal first = Coercion.asDecimal(a.type());
            Decimal second = Coercion.asDecimal(b.type());
            Decimal result = decimal(op, first, second);
            Expr exact = new Expr.Call(op, List.of(Coercion.cast(a, first), Coercion.cast(b, second)), result, true);
            return op == Op.MOD && first.scale() == 0 && second.scale() == 0 ? Coercion.cast(exact, b.type()) : exact;
        }
        Expr result = Expr.Call.strict(op, type, Coercion.cast(a, type), Coercion.cast(b, type));
        return op == Op.MOD ? Coercion.cast(result, b.type()) : result;
    }

    private static Decimal decimal(Op op, Decimal a, Decimal b) {
        int scale = Math.max(a.scale(), b.scale());
        return switch (op) {
            case ADD, SUBTRACT -> limited(Math.max(a.wholeDigits(), b.wholeDigits()) + 1, scale);
            case MULTIPLY -> limited(a.wholeDigits() + b.wholeDigits() + 1, a.scale() + b.scale());
            case DIVIDE -> limited(a.wholeDigits() + b.scale(), Math.max(LEAST_SCALE, a.scale() + b.precision() + 1));
            default -> scale == 0 ? b : limited(Math.min(a.wholeDigits(), b.wholeDigits()), scale);
        };
    }

    private static Decimal limited(int wholeDigits, int scale) {
        if (wholeDigits + scale <= Decimal.MOST_DIGITS) {
            return new Decimal(wholeDigits + scale, scale);
        }
        return new Decimal(
                Decimal.MOST_DIGITS, Math.max(Decimal.MOST_DIGITS - wholeDigits, Math.min(scale, LEAST_SCALE)));
    }

    static Expr negate(Expr number) {
        if (number instanceof Expr.Literal literal && literal.value() instanceof BigDecimal exact) {
            return Literals.exact(
                    exact.negate(), Coercion.asDecimal(number.type()).precision());
        }
        return Expr.Call.strict(Op.NEGATE, number.type(), number);
    }
}
