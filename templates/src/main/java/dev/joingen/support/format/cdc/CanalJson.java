package dev.joingen.support.format.cdc;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.Bytes;
import dev.joingen.support.Change;
import dev.joingen.support.Printable;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.Structure;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Canal's flat messages. One has all rows of a statement, with every value as text. */
public final class CanalJson extends BinlogFormat<CanalJson> {
    private static final long serialVersionUID = 1L;

    /** A QUERY only repeats the statement whose rows follow. The last type is TiCDC's. */
    private static final Set<String> WITHOUT_ROWS = Set.of(
            "QUERY",
            "CREATE",
            "ALTER",
            "ERASE",
            "RENAME",
            "CINDEX",
            "DINDEX",
            "GTID",
            "XACOMMIT",
            "MHEARTBEAT",
            "TIDB_WATERMARK");

    /** JDBC's CHAR and VARCHAR. A column that has one of these has its labels already. */
    private static final Set<String> TEXT_TYPES = Set.of("1", "12");

    private static final Pattern LABEL = Pattern.compile("'((?:[^']|'')*+)'");

    @Override
    CanalJson self() {
        return this;
    }

    @Override
    <T> List<Change<T>> read(BinlogRows<T> rows, BinlogRows.Event event) {
        if (event.type().equals("TRUNCATE")) {
            return filter.truncation();
        }
        if (Objects.equals(event.body().get("isDdl"), true) || WITHOUT_ROWS.contains(event.type())) {
            return List.of();
        }
        if (event.type().equals("XAROLLBACK")) {
            throw new BadValue(
                    "an XA transaction was rolled back after its rows had been logged, and they cannot be taken back");
        }
        Operation operation = switch (event.type()) {
            case "INSERT" -> Operation.INSERT;
            case "UPDATE" -> Operation.UPDATE;
            case "DELETE" -> Operation.DELETE;
            default ->
                throw BadValue.isNot(event.type(), "a type of Canal's, which are INSERT, UPDATE and DELETE")
                        .within(".type");
        };
        if (!(event.body().get("data") instanceof List<?> data)) {
            throw new BadValue("it is not a list of rows").within(".data");
        }
        List<?> old = event.body().get("old") instanceof List<?> list ? list : List.of();
        Instant at = event.time("es", ChronoUnit.MILLIS);
        List<Change<T>> changes = new ArrayList<>();
        for (int i = 0; i < data.size(); i++) {
            try {
                changes.addAll(rows.changes(event, operation, at, data.get(i), i < old.size() ? old.get(i) : null));
            } catch (BadValue e) {
                rows.leaveOut("row " + (i + 1) + " of its data: " + e.getMessage());
            }
        }
        return changes;
    }

    /** Canal writes each byte as the character that has its number, and an ENUM or a SET as a number. */
    @Override
    Object value(BinlogRows.Event event, String column, Object written, Structure wanted) {
        if (wanted == Structure.Simple.BYTES && written instanceof String text) {
            return Bytes.of(text.getBytes(StandardCharsets.ISO_8859_1)).toBase64();
        }
        return wanted == Structure.Simple.STRING
                        && ofColumn(event, "mysqlType", column) instanceof String type
                        && (type.regionMatches(true, 0, "enum(", 0, "enum(".length())
                                || type.regionMatches(true, 0, "set(", 0, "set(".length()))
                        && !TEXT_TYPES.contains(String.valueOf(ofColumn(event, "sqlType", column)))
                        && Json.text(written).matches("-?\\d{1,19}")
                ? labels(type, new BigInteger(Json.text(written)))
                : written;
    }

    private static @Nullable Object ofColumn(BinlogRows.Event event, String key, String column) {
        return event.body().get(key) instanceof Map<?, ?> columns ? columns.get(column) : null;
    }

    /** An ENUM counts its labels from 1, and 0 is the empty text. A SET has a bit for each. */
    private static String labels(String type, BigInteger number) {
        List<String> labels = LABEL.matcher(type)
                .results()
                .map(label -> label.group(1).replace("''", "'"))
                .toList();
        if (Character.toLowerCase(type.charAt(0)) == 's') {
            return IntStream.range(0, labels.size())
                    .filter(number::testBit)
                    .mapToObj(labels::get)
                    .collect(joining(","));
        }
        if (number.signum() < 0 || number.compareTo(BigInteger.valueOf(labels.size())) > 0) {
            throw BadValue.isNot(number.toString(), "the number of a label in " + Printable.line(type));
        }
        return number.signum() == 0 ? "" : labels.get(number.intValue() - 1);
    }
}
