package dev.joingen.support.expr;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Functions of numbers that {@link Math} lacks. */
public final class Numbers {
    private Numbers() {}

    public static BigDecimal floor(BigDecimal number) {
        return number.setScale(0, RoundingMode.FLOOR);
    }

    public static BigDecimal ceil(BigDecimal number) {
        return number.setScale(0, RoundingMode.CEILING);
    }

    public static double log2(double number) {
        return Math.log(number) / Math.log(2);
    }
}
