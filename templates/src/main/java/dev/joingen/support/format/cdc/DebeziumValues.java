package dev.joingen.support.format.cdc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.Bytes;
import dev.joingen.support.Printable;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.CountedTime;
import dev.joingen.support.format.Envelope;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.Nested;
import dev.joingen.support.format.Numeral;
import dev.joingen.support.format.Structure;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Undoes Debezium's encodings of decimals, dates and times, by an event's own schema or else by the fields' types. */
record DebeziumValues(DebeziumEvents.Decimals decimals) {
    private static final String UNAVAILABLE = "__debezium_unavailable_value";

    /** What stands for a value that PostgreSQL did not log: in text, bytes, an hstore, and an array of numbers or of UUIDs. */
    private static final Set<Object> PLACEHOLDERS = Set.of(
            UNAVAILABLE,
            Bytes.ofUtf8(UNAVAILABLE).toBase64(),
            Bytes.ofUtf8(UNAVAILABLE),
            List.of(Bytes.ofUtf8(UNAVAILABLE)),
            UNAVAILABLE.chars().boxed().toList(),
            UNAVAILABLE.chars().asLongStream().boxed().toList(),
            Map.of(UNAVAILABLE, UNAVAILABLE),
            Json.write(Map.of(UNAVAILABLE, UNAVAILABLE)),
            UNAVAILABLE
                    .chars()
                    .mapToObj(letter -> new Numeral(Integer.toString(letter)))
                    .toList(),
            List.of(UUID.nameUUIDFromBytes(UNAVAILABLE.getBytes(UTF_8)).toString()),
            List.of(UNAVAILABLE),
            List.of(Bytes.ofUtf8(UNAVAILABLE).toBase64()));

    private static final BitSet PLACEHOLDER_LENGTHS = PLACEHOLDERS.stream()
            .filter(String.class::isInstance)
            .mapToInt(text -> text.toString().length())
            .collect(BitSet::new, BitSet::set, BitSet::or);

    private static final Pattern BASE64 =
            Pattern.compile("(?=.{4,64}$)([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?");
    private static final Pattern DIGITS = Pattern.compile("\\+?\\d+([eE]\\+?\\d+)?");

    /** Whether a text of this length can be one of the placeholders. */
    static boolean mayBePlaceholder(int length) {
        return PLACEHOLDER_LENGTHS.get(length);
    }

    /** If not, {@link #value} gives a number or a text as it is. */
    static boolean mayBeEncoded(@Nullable Map<?, ?> schema, Structure wanted) {
        return schema != null
                ? schema.get("name") != null
                : wanted == Structure.Simple.DATE || wanted instanceof Structure.Decimal;
    }

    /** The column's plain value in a row. */
    @Nullable
    Object column(Envelope row, Structure.Member column) {
        int dot = column.name().indexOf('.');
        if (dot > 0) {
            requireLogged(row.at(column.name().substring(0, dot)).payload());
        }
        Envelope part = row.at(column.name());
        Object value = part.payload();
        return value == null ? null : value(value, part.schema(), column.structure());
    }

    private static void requireLogged(@Nullable Object value) {
        if (value != null && PLACEHOLDERS.contains(value)) {
            throw new BadValue("the database did not log this value; give the table REPLICA IDENTITY FULL");
        }
    }

    Object value(Object value, @Nullable Map<?, ?> schema, Structure wanted) {
        requireLogged(value);
        if (value instanceof List<?> elements && wanted instanceof Structure.ArrayOf array) {
            Map<?, ?> items = schema != null && schema.get("items") instanceof Map<?, ?> own ? own : null;
            return elements.stream()
                    .map(element -> element == null ? null : value(element, items, array.element()))
                    .toList();
        }
        try {
            return schema == null ? byType(value, wanted) : bySchema(value, schema, wanted);
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw BadValue.isNot(value, "in Debezium's encoding of its type");
        }
    }

    private static Object bySchema(Object value, Map<?, ?> schema, Structure wanted) {
        return switch (String.valueOf(schema.get("name"))) {
            case "org.apache.kafka.connect.data.Decimal" ->
                value instanceof String digits && schema.get("parameters") instanceof Map<?, ?> parameters
                        ? binary(digits, parameters.get("scale"))
                        : value;
            case "io.debezium.data.VariableScaleDecimal" -> variable(Nested.object(value));
            case "io.debezium.time.Date", "org.apache.kafka.connect.data.Date" -> day(value);
            case "io.debezium.time.Timestamp", "org.apache.kafka.connect.data.Timestamp" ->
                local(value, ChronoUnit.MILLIS);
            case "io.debezium.time.MicroTimestamp" -> local(value, ChronoUnit.MICROS);
            case "io.debezium.time.NanoTimestamp" -> local(value, ChronoUnit.NANOS);
            case "io.debezium.time.Time", "org.apache.kafka.connect.data.Time" -> ofDay(value, ChronoUnit.MILLIS);
            case "io.debezium.time.MicroTime" -> ofDay(value, ChronoUnit.MICROS);
            case "io.debezium.time.NanoTime" -> ofDay(value, ChronoUnit.NANOS);
            // These end in Z, although they are a wall clock's.
            case "io.debezium.time.IsoTime" ->
                wanted == Structure.Simple.TIME ? LocalTime.parse(value.toString(), DateTimeFormatter.ISO_TIME) : value;
            case "io.debezium.time.IsoDate" ->
                wanted == Structure.Simple.STRING
                        ? value
                        : LocalDate.parse(value.toString(), DateTimeFormatter.ISO_DATE);
            case "io.debezium.time.IsoTimestamp" ->
                wanted == Structure.Simple.STRING
                        ? value
                        : LocalDateTime.parse(value.toString(), DateTimeFormatter.ISO_DATE_TIME);
            case "io.debezium.time.ZonedTimestamp" ->
                OffsetDateTime.parse(value.toString()).toInstant();
            default -> value;
        };
    }

    /** A time's unit cannot be told from its number, so that is left to the field's format. */
    private Object byType(Object value, Structure wanted) {
        if (wanted == Structure.Simple.DATE && value instanceof Numeral) {
            return day(value);
        }
        if (wanted == Structure.Simple.DATE && value instanceof String text && text.endsWith("Z")) {
            return LocalDate.parse(text, DateTimeFormatter.ISO_DATE);
        }
        boolean nested = !(wanted instanceof Structure.Simple || wanted instanceof Structure.Decimal);
        if (!nested && value instanceof Map<?, ?> parts && parts.keySet().equals(Set.of("scale", "value"))) {
            return variable(parts);
        }
        return wanted instanceof Structure.Decimal type && value instanceof String text ? decimal(text, type) : value;
    }

    private Object decimal(String text, Structure.Decimal type) {
        if (decimals != DebeziumEvents.Decimals.DETECTED) {
            return decimals == DebeziumEvents.Decimals.BINARY ? binary(text, type.scale()) : text;
        }
        if (!BASE64.matcher(text).matches()) {
            return text;
        }
        BigDecimal binary = binary(text, type.scale());
        if (!DIGITS.matcher(text).matches()) {
            return binary;
        }
        if (binary.precision() <= type.precision()) {
            throw new BadValue(Printable.quoted(text) + " could be digits, or Base64 for " + binary.toPlainString()
                    + "; set decimals: text or decimals: binary on the source");
        }
        return text;
    }

    private static BigDecimal variable(Map<?, ?> parts) {
        return binary(String.valueOf(parts.get("value")), parts.get("scale"));
    }

    private static BigDecimal binary(String base64, @Nullable Object scale) {
        return new BigDecimal(
                new BigInteger(Base64.getDecoder().decode(base64)), Short.parseShort(String.valueOf(scale)));
    }

    private static LocalDate day(Object days) {
        return days instanceof LocalDate day ? day : LocalDate.ofEpochDay(Integer.parseInt(days.toString()));
    }

    private static CountedTime ofDay(Object count, ChronoUnit unit) {
        return new CountedTime(Long.parseLong(count.toString()), unit);
    }

    /** Debezium counts a time without a zone as if it were in UTC. */
    private static LocalDateTime local(Object count, ChronoUnit unit) {
        return count instanceof Instant time
                ? LocalDateTime.ofInstant(time, ZoneOffset.UTC)
                : LocalDate.EPOCH.atStartOfDay().plus(Long.parseLong(count.toString()), unit);
    }
}
