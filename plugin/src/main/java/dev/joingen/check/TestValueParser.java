package dev.joingen.check;

import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Type;
import dev.joingen.relation.SpecTest;
import dev.joingen.spec.Value;
import dev.joingen.support.expr.DateTimes;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.TimeFormat;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the values of a spec's tests by their types. Each method throws a {@link Mistake} at one that does not fit. */
public final class TestValueParser {

    private static final int LONGEST = 20_000;

    private final ZoneId zone;

    /** The zone is where a time without an offset is. */
    public TestValueParser(ZoneId zone) {
        this.zone = zone;
    }

    /** A time can be ISO-8601, or else in the format that its field has in the source. */
    public SpecTest.Datum read(Value value, Type type, @Nullable String format) {
        if (value instanceof Value.Text text && text.span().text().matches("null|NULL|Null|~|")) {
            return new SpecTest.Datum(type, null);
        }
        if (type.isNested()) {
            return new SpecTest.Datum(type, "", parts(value, type));
        }
        if (!(value instanceof Value.Text text)) {
            throw new Mistake(value.span(), "this must be " + type + ", not a list or a mapping");
        }
        if (text.text().length() > LONGEST) {
            throw new Mistake(value.span(), "the value is longer than the limit of " + LONGEST + " characters");
        }
        try {
            return new SpecTest.Datum(type, simple(text.text(), type, format));
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException | BadValue e) {
            throw new Mistake(
                    value.span(),
                    "'" + text.text() + "' is not of the type " + type,
                    type.isTimestamp()
                            ? "such as 2026-01-01T10:00:00Z"
                            : type.isDateTime() ? "such as 2026-01-01T10:00:00" : null);
        }
    }

    /** What stands where a record needs a value that is of no account. */
    static SpecTest.Datum blank(Type type) {
        if (type instanceof Type.RowOf row) {
            return new SpecTest.Datum(
                    type,
                    "",
                    row.members().stream()
                            .map(member -> new SpecTest.Datum(member.type(), null))
                            .toList());
        }
        return new SpecTest.Datum(
                type,
                type.isNumber()
                        ? "0"
                        : type == Type.Simple.BOOLEAN
                                ? "false"
                                : type == Type.Simple.DATE
                                        ? LocalDate.EPOCH.toString()
                                        : type == Type.Simple.TIME
                                                ? LocalTime.MIDNIGHT.toString()
                                                : type.isTimestamp()
                                                        ? Instant.EPOCH.toString()
                                                        : type.isDateTime()
                                                                ? LocalDate.EPOCH
                                                                        .atStartOfDay()
                                                                        .toString()
                                                                : "");
    }

    /** A mapping's entries by their keys, all of which must be among the names. The owner is what has those. */
    static Map<String, Value> named(Value value, Collection<String> names, String owner) {
        Map<String, Value> named = new LinkedHashMap<>();
        for (Value.Entry entry : entries(value)) {
            String key = entry.key().text();
            if (!names.contains(key)) {
                throw new Mistake(entry.key().span(), owner + " '" + key + "'", Hints.choose(key, names));
            }
            named.put(key, entry.value());
        }
        return named;
    }

    static List<Value.Entry> entries(Value value) {
        if (value instanceof Value.Entries mapping) {
            return mapping.entries();
        }
        throw new Mistake(value.span(), "this takes keys with values", "such as {id: 1}");
    }

    private List<SpecTest.Datum> parts(Value value, Type type) {
        if (type instanceof Type.RowOf row) {
            Map<String, Value> given =
                    named(value, row.members().stream().map(Type.Member::name).toList(), "the row has no member");
            return row.members().stream()
                    .map(member -> {
                        Value part = given.get(member.name());
                        return part == null ? new SpecTest.Datum(member.type(), null) : read(part, member.type(), null);
                    })
                    .toList();
        }
        if (type instanceof Type.MapOf map) {
            return entries(value).stream()
                    .flatMap(entry ->
                            Stream.of(read(entry.key(), map.key(), null), read(entry.value(), map.value(), null)))
                    .toList();
        }
        if (!(value instanceof Value.Items list)) {
            throw new Mistake(value.span(), "this must be a list", "such as [1, 2]");
        }
        return list.items().stream()
                .map(item -> read(item, ((Type.ArrayOf) type).element(), null))
                .toList();
    }

    private String simple(String text, Type type, @Nullable String format) {
        if (type instanceof Type.Decimal decimal) {
            BigDecimal number = number(text).setScale(decimal.scale(), RoundingMode.UNNECESSARY);
            return require(number.precision() <= decimal.precision(), number.toPlainString());
        }
        return switch ((Type.Simple) type) {
            case SHORT -> Short.toString(number(text).shortValueExact());
            case INT -> Integer.toString(number(text).intValueExact());
            case LONG -> Long.toString(number(text).longValueExact());
            case FLOAT, DOUBLE ->
                text.matches("NaN|-?Infinity") ? text : number(text).toString();
            case BOOLEAN -> require(text.matches("(?i)true|false"), text.toLowerCase(Locale.ROOT));
            case BYTES -> Base64.getEncoder().encodeToString(Base64.getDecoder().decode(text));
            case DATE ->
                (format == null || text.matches("\\d{4}-\\d\\d-\\d\\d")
                                ? LocalDate.parse(text)
                                : LocalDate.parse(text, TimeFormat.strict(format)))
                        .toString();
            case TIME -> LocalTime.parse(text).truncatedTo(ChronoUnit.MICROS).toString();
            case STRING, NULL -> text;
            default -> {
                Instant time = timestamp(text, format, type);
                yield (type.isDateTime() ? DateTimes.ofUtc(time) : time).toString();
            }
        };
    }

    private static BigDecimal number(String text) {
        return new BigDecimal(require(text.matches("[+-]?[\\d.]{1,100}([eE][+-]?\\d{1,3})?"), text));
    }

    private Instant timestamp(String text, @Nullable String format, Type type) {
        if (format == null || text.matches("\\d{4}-\\d\\d-\\d\\d[T ].*")) {
            try {
                return forType(TimeFormat.ISO, type).parse(text, zone);
            } catch (BadValue e) {
                if (format == null) {
                    throw e;
                }
            }
        }
        return forType(TimeFormat.of(format), type).parse(text, zone);
    }

    private static TimeFormat forType(TimeFormat format, Type type) {
        return (type.isDateTime() ? format.ofWallClock() : format).withDigits(type.digitsOfSeconds());
    }

    private static String require(boolean fits, String text) {
        if (!fits) {
            throw new IllegalArgumentException(text);
        }
        return text;
    }
}
