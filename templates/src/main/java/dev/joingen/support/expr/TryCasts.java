package dev.joingen.support.expr;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code TRY_CAST}: NULL where {@code CAST} would fail the job. */
public final class TryCasts {
    private TryCasts() {}

    public static @Nullable Short toShort(String text) {
        return orNull(() -> Casts.toShort(text));
    }

    public static @Nullable Integer toInt(String text) {
        return orNull(() -> Casts.toInt(text));
    }

    public static @Nullable Long toLong(String text) {
        return orNull(() -> Casts.toLong(text));
    }

    public static @Nullable Float toFloat(String text) {
        return orNull(() -> Casts.toFloat(text));
    }

    public static @Nullable Double toDouble(String text) {
        return orNull(() -> Casts.toDouble(text));
    }

    public static @Nullable Boolean toBoolean(String text) {
        return orNull(() -> Casts.toBoolean(text));
    }

    public static @Nullable LocalDate toDate(String text) {
        return orNull(() -> Casts.toDate(text));
    }

    public static @Nullable Instant toTimestamp(String text, String zone) {
        return orNull(() -> Zones.fromWallClock(Casts.toTimestamp(text), zone));
    }

    public static @Nullable BigDecimal toDecimal(String text, int precision, int scale) {
        return orNull(() -> Casts.toDecimal(text, precision, scale));
    }

    /** No decimal holds NaN or an infinity. */
    public static @Nullable Double finite(double number) {
        return Double.isFinite(number) ? number : null;
    }

    static <T> @Nullable T orNull(Supplier<T> cast) {
        try {
            return cast.get();
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
