package dev.joingen.support.expr;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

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

    /** SQL takes 0.0 and -0.0 for one value, and Java's {@code equals} for two. */
    public static double withPositiveZero(double number) {
        return number + 0.0;
    }

    public static float withPositiveZero(float number) {
        return number + 0.0f;
    }

    public static @Nullable Double withPositiveZero(@Nullable Double number) {
        return number == null ? null : number + 0.0;
    }

    public static @Nullable Float withPositiveZero(@Nullable Float number) {
        return number == null ? null : number + 0.0f;
    }
}
