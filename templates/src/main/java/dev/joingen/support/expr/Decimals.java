package dev.joingen.support.expr;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Decimal arithmetic. A result with too many digits for its type is NULL, as in Flink SQL. */
public final class Decimals {
    private static final MathContext DIVISION = new MathContext(38, RoundingMode.HALF_UP);

    private Decimals() {}

    /** Rounds to the scale; null if more than {@code precision} digits remain. */
    public static @Nullable BigDecimal fit(BigDecimal value, int precision, int scale) {
        if (value.scale() == scale) {
            return value.precision() > precision ? null : value;
        }
        // Rescaling a number such as 1e999999999 would take minutes.
        long wholeDigits = (long) value.precision() - value.scale();
        if (value.signum() == 0 || wholeDigits < -scale) {
            return BigDecimal.valueOf(0, scale);
        }
        if (wholeDigits > precision - scale) {
            return null;
        }
        BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
        return rounded.precision() > precision ? null : rounded;
    }

    /** A sum is an error where another result would be NULL. */
    public static BigDecimal total(BigDecimal sum, int precision) {
        if (sum.precision() > precision) {
            throw new ArithmeticException("the SUM is " + sum.toPlainString() + ", which has more than " + precision
                    + " digits; CAST its values to DOUBLE, or to fewer places");
        }
        return sum;
    }

    public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        return dividend.divide(divisor, DIVISION);
    }

    public static BigDecimal mod(BigDecimal dividend, BigDecimal divisor) {
        return dividend.remainder(divisor, DIVISION);
    }

    /** Flink divides a decimal of up to 18 digits as a long, which can differ from Java's result in the last bit. */
    public static double toDouble(BigDecimal value, int precision) {
        return precision > 18 ? value.doubleValue() : value.unscaledValue().longValue() / Math.pow(10, value.scale());
    }

    /** Halves round away from zero. Negative places round to tens, hundreds and so on. */
    public static BigDecimal round(BigDecimal value, int places) {
        if (places >= value.scale()) {
            return value;
        }
        if ((long) value.precision() - value.scale() + places < 0) {
            return BigDecimal.ZERO;
        }
        return value.setScale(places, RoundingMode.HALF_UP);
    }
}
