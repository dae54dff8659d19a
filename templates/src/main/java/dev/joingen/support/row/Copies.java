package dev.joingen.support.row;

import dev.joingen.support.Bytes;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Copies the values of a user's own class into those of a generated record. Null stays null. */
public final class Copies {
    private Copies() {}

    public static <S, T> @Nullable T of(@Nullable S value, Function<S, @Nullable T> copy) {
        return value == null ? null : copy.apply(value);
    }

    /** Of any text, character, UUID or constant of an enum. */
    public static @Nullable String text(@Nullable Object value) {
        return of(value, one -> one instanceof Enum<?> constant ? constant.name() : one.toString());
    }

    public static @Nullable Short widened(@Nullable Byte value) {
        return of(value, Byte::shortValue);
    }

    /** Of an instant, a {@code java.util.Date}, or a date and time, which is in UTC unless it has an offset. It is cut to milliseconds. */
    public static @Nullable Instant instant(@Nullable Object value) {
        return Fields.timestamp(exactInstant(value));
    }

    @SuppressWarnings("JavaUtilDate")
    public static @Nullable Instant exactInstant(@Nullable Object value) {
        if (value instanceof java.util.Date date) {
            return date instanceof java.sql.Timestamp fine ? fine.toInstant() : Instant.ofEpochMilli(date.getTime());
        }
        return of(
                value,
                one -> one instanceof LocalDateTime local
                        ? local.toInstant(ZoneOffset.UTC)
                        : Instant.from((TemporalAccessor) one));
    }

    /** The wall clock's time of the same. */
    public static @Nullable LocalDateTime dateTime(@Nullable Object value) {
        return of(exactInstant(value), time -> LocalDateTime.ofInstant(time, ZoneOffset.UTC));
    }

    /** Of a number of units since the epoch. */
    public static @Nullable Instant instant(@Nullable Number value, ChronoUnit unit) {
        return of(value, one -> Instant.EPOCH.plus(one.longValue(), unit));
    }

    public static @Nullable Bytes bytes(byte @Nullable [] value) {
        return of(value, Bytes::of);
    }

    public static @Nullable Bytes bytes(@Nullable ByteBuffer value) {
        return of(value, buffer -> {
            byte[] rest = new byte[buffer.remaining()];
            buffer.duplicate().get(rest);
            return Bytes.of(rest);
        });
    }

    public static <S, T> @Nullable List<T> list(@Nullable Collection<S> values, Function<S, T> copy) {
        return of(values, all -> all.stream().map(copy).toList());
    }

    public static <A, B, K, V> @Nullable Map<K, V> map(
            @Nullable Map<A, B> values, Function<A, K> copyKey, Function<B, V> copyValue) {
        return of(values, all -> {
            Map<K, V> map = new LinkedHashMap<>();
            all.forEach((key, value) -> map.put(copyKey.apply(key), copyValue.apply(value)));
            return Collections.unmodifiableMap(map);
        });
    }
}
