package dev.joingen.support.format;

import dev.joingen.support.Bytes;
import dev.joingen.support.expr.Casts;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** The types that hold one value. */
public final class Scalars {
    private static final int LONGEST_NUMBER = 1_000;

    public static final ValueType<String> STRING =
            new Scalar<>((plain, conventions) -> Json.text(plain), (value, conventions) -> value, false, () -> "");
    public static final ValueType<Boolean> BOOLEAN =
            new Scalar<>(parsed("a boolean", Casts::toBoolean), (value, conventions) -> value, false, () -> false);
    public static final ValueType<Short> SHORT = whole("a short", Short::valueOf, BigDecimal::shortValueExact);
    public static final ValueType<Integer> INT = whole("an int", Integer::valueOf, BigDecimal::intValueExact);
    public static final ValueType<Long> LONG = whole("a long", Long::valueOf, BigDecimal::longValueExact);
    public static final ValueType<Float> FLOAT = floating("a float", Float::valueOf);
    public static final ValueType<Double> DOUBLE = floating("a double", Double::valueOf);
    public static final ValueType<LocalDate> DATE = date("ISO-8601", DateTimeFormatter.ISO_LOCAL_DATE);
    public static final ValueType<Instant> TIMESTAMP = timestamp("iso");
    public static final ValueType<Bytes> BYTES = new Scalar<>(
            parsed("Base64", Bytes::fromBase64),
            (value, conventions) -> value.toBase64(),
            false,
            () -> Bytes.ofUtf8(""));

    private Scalars() {}

    public static ValueType<BigDecimal> decimal(int precision, int scale) {
        return new Scalar<>(
                number("a decimal(" + precision + "," + scale + ")", text -> Casts.toDecimal(text, precision, scale)),
                (value, conventions) -> new Numeral(conventions.decimal().fromPoint(value.toPlainString())),
                true,
                () -> BigDecimal.ZERO);
    }

    public static ValueType<LocalDate> date(String pattern) {
        return date(pattern, TimeFormat.strict(pattern));
    }

    public static ValueType<Instant> timestamp(String format) {
        TimeFormat written = TimeFormat.of(format);
        return new Scalar<>(
                (plain, conventions) -> written.parse(Json.text(plain).strip(), conventions.zone()),
                (value, conventions) -> conventions.timestamps().plain(value, conventions.zone()),
                false,
                () -> Instant.EPOCH);
    }

    private static ValueType<LocalDate> date(String name, DateTimeFormatter formatter) {
        return new Scalar<>(
                parsed("a date (" + name + ")", text -> LocalDate.parse(text, formatter)),
                (value, conventions) -> value.toString(),
                false,
                () -> LocalDate.EPOCH);
    }

    /** Takes 5.0, as spreadsheets write it, but not 5.5. Nor 5.000 from a text, where it may well mean 5000. */
    private static <T> ValueType<T> whole(String type, Function<String, T> digits, Function<BigDecimal, T> exact) {
        BiFunction<Object, Conventions, T> slowly = number(type, text -> exact.apply(new BigDecimal(text)));
        return new Scalar<>(
                (plain, conventions) -> {
                    try {
                        return digits.apply(Json.text(plain));
                    } catch (NumberFormatException e) {
                        return slowly.apply(plain, conventions.with(DecimalMark.UNKNOWN));
                    }
                },
                (value, conventions) -> new Numeral(value.toString()),
                false,
                () -> digits.apply("0"));
    }

    private static <T extends Number> ValueType<T> floating(String type, Function<String, T> parser) {
        return new Scalar<>(
                number(type, text -> {
                    T value = parser.apply(text);
                    // Java also takes 1f and 0x1p3, and makes 1e999 infinite.
                    boolean named = text.endsWith("NaN") || text.endsWith("Infinity");
                    if (!named && !(Double.isFinite(value.doubleValue()) && isDecimal(text))) {
                        throw new NumberFormatException();
                    }
                    return value;
                }),
                (value, conventions) -> Double.isFinite(value.doubleValue())
                        ? new Numeral(conventions.decimal().fromPoint(value.toString()))
                        : value.toString(),
                true,
                () -> parser.apply("0"));
    }

    private static boolean isDecimal(String number) {
        for (int i = 0; i < number.length(); i++) {
            if ("0123456789.+-eE".indexOf(number.charAt(i)) < 0) {
                return false;
            }
        }
        return true;
    }

    private static <T> BiFunction<Object, Conventions, T> number(String type, Function<String, T> parser) {
        return (plain, conventions) -> {
            String text = Json.text(plain).strip();
            if (text.length() > LONGEST_NUMBER) {
                throw BadValue.isNot(plain, type);
            }
            return parse(
                    plain,
                    plain instanceof Numeral ? text : conventions.decimal().toPoint(text),
                    type,
                    parser);
        };
    }

    private static <T> BiFunction<Object, Conventions, T> parsed(String type, Function<String, T> parser) {
        return (plain, conventions) -> parse(plain, Json.text(plain).strip(), type, parser);
    }

    private static <T> T parse(Object plain, String text, String type, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw BadValue.isNot(plain, type);
        }
    }

    private record Scalar<T>(
            BiFunction<Object, Conventions, T> reader,
            BiFunction<T, Conventions, Object> writer,
            boolean fractional,
            Supplier<T> zero)
            implements ValueType<T> {
        @Override
        public T read(Object plain, Conventions conventions) {
            return reader.apply(plain, conventions);
        }

        @Override
        public Object plain(T value, Conventions conventions) {
            return writer.apply(value, conventions);
        }

        @Override
        public T blank() {
            return zero.get();
        }
    }
}
