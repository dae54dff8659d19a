package dev.joingen.support.format;

import dev.joingen.support.Bytes;
import dev.joingen.support.expr.Casts;
import dev.joingen.support.expr.Decimals;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The types that hold one value. */
public final class Scalars {
    private static final int LONGEST_NUMBER = 1_000;

    public static final ValueType<String> STRING = new Scalar<>(
            Structure.Simple.STRING,
            // Impala and older Hive write text as bytes that nothing marks as text.
            (plain, conventions) ->
                    plain instanceof Bytes bytes ? MessageFormat.text(bytes.toByteArray()) : Json.text(plain),
            (text, conventions) -> text.toString(),
            (value, conventions) -> value,
            () -> "");
    public static final ValueType<Boolean> BOOLEAN = new Scalar<>(
            Structure.Simple.BOOLEAN,
            (plain, conventions) -> plain instanceof Boolean truth
                    ? truth
                    : parse(plain, Json.text(plain).strip(), "a boolean", Casts::toBoolean),
            Scalars::unusual,
            (value, conventions) -> value,
            () -> false);
    public static final ValueType<Short> SHORT =
            whole(Structure.Simple.SHORT, "a short", Short.class, Short::valueOf, BigDecimal::shortValueExact);
    public static final ValueType<Integer> INT =
            whole(Structure.Simple.INT, "an int", Integer.class, Integer::valueOf, BigDecimal::intValueExact);
    public static final ValueType<Long> LONG =
            whole(Structure.Simple.LONG, "a long", Long.class, Long::valueOf, BigDecimal::longValueExact);
    public static final ValueType<Float> FLOAT = floating(
            Structure.Simple.FLOAT,
            "a float",
            Float.class,
            Float::valueOf,
            (text, conventions) ->
                    text.isShortNumber(conventions.decimal()) && text.dividesAsFloat() ? text.toFloat() : null);
    public static final ValueType<Double> DOUBLE =
            floating(Structure.Simple.DOUBLE, "a double", Double.class, Double::valueOf, Scalars::unusual);
    public static final ValueType<LocalDate> DATE =
            date(Structure.Simple.DATE, "ISO-8601", DateTimeFormatter.ISO_LOCAL_DATE, TimeLayout.of("uuuu-MM-dd"));
    public static final ValueType<Instant> TIMESTAMP = timestamp("iso");
    public static final ValueType<Bytes> BYTES = new Scalar<>(
            Structure.Simple.BYTES,
            (plain, conventions) -> plain instanceof UUID id
                    ? bytes(id)
                    : parse(plain, Json.text(plain).strip(), "Base64", Bytes::fromBase64),
            Scalars::unusual,
            (value, conventions) -> conventions.typed() ? value : value.toBase64(),
            () -> Bytes.ofUtf8(""));

    private Scalars() {}

    public static ValueType<BigDecimal> decimal(int precision, int scale) {
        BiFunction<Object, Conventions, BigDecimal> written =
                number("a decimal(" + precision + "," + scale + ")", text -> Casts.toDecimal(text, precision, scale));
        return new Scalar<>(
                new Structure.Decimal(precision, scale),
                (plain, conventions) ->
                        plain instanceof BigDecimal exact && exact.scale() == scale && exact.precision() <= precision
                                ? exact
                                : written.apply(plain, conventions),
                (text, conventions) -> text.isShortNumber(conventions.decimal())
                        ? Decimals.fit(text.toDecimal(), precision, scale)
                        : null,
                Scalars::numeral,
                () -> BigDecimal.ZERO);
    }

    public static ValueType<LocalDate> date(String pattern) {
        return date(Structure.Simple.STRING, pattern, TimeFormat.strict(pattern), TimeLayout.of(pattern));
    }

    public static ValueType<Instant> timestamp(String format) {
        return new Timestamp(TimeFormat.of(format), "", null);
    }

    /** With so many digits after its seconds. */
    public static ValueType<Instant> timestamp(String format, int digits) {
        return new Timestamp(TimeFormat.of(format).withDigits(digits), "", null);
    }

    private static ValueType<LocalDate> date(
            Structure structure, String name, DateTimeFormatter formatter, @Nullable TimeLayout layout) {
        BiFunction<Object, Conventions, LocalDate> written = parsed("a date (" + name + ")", text -> {
            LocalDate day =
                    LocalDate.parse(structure == Structure.Simple.DATE ? DateSpellings.asIso(text) : text, formatter);
            // State holds a date as its day in an int.
            if (Math.abs(day.toEpochDay()) > Integer.MAX_VALUE) {
                throw new DateTimeException("too far");
            }
            return day;
        });
        return new Scalar<>(
                structure,
                (plain, conventions) -> plain instanceof LocalDate day ? day : written.apply(plain, conventions),
                (text, conventions) -> {
                    LocalDateTime time = layout == null || text.length() != layout.length() ? null : layout.read(text);
                    return time == null ? null : time.toLocalDate();
                },
                (value, conventions) ->
                        conventions.typed() && structure == Structure.Simple.DATE ? value : formatter.format(value),
                () -> LocalDate.EPOCH);
    }

    /** Avro's {@code uuid} on a {@code fixed}, for a field that is declared as bytes. */
    private static Bytes bytes(UUID id) {
        return Bytes.of(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(id.getMostSignificantBits())
                .putLong(id.getLeastSignificantBits())
                .array());
    }

    /** For a type that has no usual form, or whose usual form {@code RowBuilder} reads without a box. */
    @SuppressWarnings({"UnusedVariable", "TypeParameterUnusedInFormals"})
    private static <T> @Nullable T unusual(Token text, Conventions conventions) {
        return null;
    }

    private static Object numeral(Number value, Conventions conventions) {
        if (conventions.typed()) {
            return value;
        }
        return value instanceof BigDecimal || Double.isFinite(value.doubleValue())
                ? new Numeral(conventions.decimal().fromPoint(Json.text(value)))
                : value.toString();
    }

    /** Takes 5.0, as spreadsheets write it, but not 5.5. Nor 5.000 from a text, where it may well mean 5000. */
    private static <T extends Number> ValueType<T> whole(
            Structure structure, String type, Class<T> own, Function<String, T> digits, Function<BigDecimal, T> exact) {
        BiFunction<Object, Conventions, T> slowly = number(type, text -> exact.apply(new BigDecimal(text)));
        return new Scalar<>(
                structure,
                (plain, conventions) -> {
                    try {
                        return own.isInstance(plain) ? own.cast(plain) : digits.apply(Json.text(plain));
                    } catch (NumberFormatException e) {
                        return slowly.apply(plain, conventions.with(DecimalMark.UNKNOWN));
                    }
                },
                Scalars::unusual,
                Scalars::numeral,
                () -> digits.apply("0"));
    }

    private static <T extends Number> ValueType<T> floating(
            Structure structure, String type, Class<T> own, Function<String, T> parser, UsualForm<T> usual) {
        BiFunction<Object, Conventions, T> written = number(type, text -> {
            T value = parser.apply(text);
            // Java also takes 1f and 0x1p3, and makes 1e999 infinite.
            boolean named = text.endsWith("NaN") || text.endsWith("Infinity");
            if (!named && !(Double.isFinite(value.doubleValue()) && isDecimal(text))) {
                throw new NumberFormatException();
            }
            return value;
        });
        return new Scalar<>(
                structure,
                (plain, conventions) -> own.isInstance(plain) ? own.cast(plain) : written.apply(plain, conventions),
                usual,
                Scalars::numeral,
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
                    plain instanceof Numeral || plain instanceof Number
                            ? text
                            : conventions.decimal().toPoint(text),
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

    private record Timestamp(
            TimeFormat format, String field, @Nullable ZoneId zone) implements ValueType<Instant> {
        @Override
        public ValueType<Instant> of(String name) {
            return new Timestamp(format, name, zone);
        }

        @Override
        public ValueType<Instant> inZone(String id) {
            return new Timestamp(format, field, Conventions.zone(id, "a field"));
        }

        private Conventions own(Conventions ofSource) {
            return zone == null ? ofSource : ofSource.with(zone);
        }

        @Override
        public Structure structure() {
            return format.structure();
        }

        @Override
        public Instant read(Object plain, Conventions conventions) {
            return format.read(plain, own(conventions), field);
        }

        @Override
        public @Nullable Instant readUsual(Token text, Conventions conventions) {
            return format.readUsual(text, own(conventions), field);
        }

        @Override
        public Object plain(Instant value, Conventions conventions) {
            return conventions.typed()
                    ? format.typed(value, conventions.zone())
                    : conventions.timestamps().plain(value, conventions.zone());
        }

        @Override
        public Instant blank() {
            return Instant.EPOCH;
        }
    }

    private interface UsualForm<T> {
        @Nullable
        T read(Token text, Conventions conventions);
    }

    private record Scalar<T>(
            Structure structure,
            BiFunction<Object, Conventions, T> reader,
            UsualForm<T> usual,
            BiFunction<T, Conventions, Object> writer,
            Supplier<T> zero)
            implements ValueType<T> {
        @Override
        public boolean fractional() {
            return structure instanceof Structure.Decimal
                    || structure == Structure.Simple.FLOAT
                    || structure == Structure.Simple.DOUBLE;
        }

        @Override
        public T read(Object plain, Conventions conventions) {
            return reader.apply(plain, conventions);
        }

        @Override
        public @Nullable T readUsual(Token text, Conventions conventions) {
            return usual.read(text, conventions);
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
