package dev.joingen.support.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A row of many types, and values for it that are drawn from a seed: mostly usual, now and then odd or broken. */
public final class OddInput {
    private static final List<String> ODD = List.of(
            "",
            " ",
            "-",
            "-0",
            "-0.0",
            "0.",
            ".5",
            "+1",
            "007",
            "1e3",
            "1E-2",
            "5.0",
            "5.000",
            "1,5",
            "1.2.3",
            " 12 ",
            "2147483648",
            "-2147483649",
            "9223372036854775807",
            "9223372036854775808",
            "-9223372036854775808",
            "18446744073709551617",
            "0.1234567890123456789",
            "9007199254740993",
            "16777217",
            "99999.995",
            "NaN",
            "Infinity",
            "1f",
            "١٢",
            "true",
            "yes",
            "NA",
            "null",
            "2026-02-29",
            "2024-02-29",
            "0000-01-01",
            "2026-01-01T24:00:00Z",
            "2026-01-01T23:59:60Z",
            "2026-01-01t10:00:00z",
            "2026-01-01T10:00Z",
            "2026-01-01T10:00:00.Z",
            "2026-01-01T10:00:00.1234567891Z",
            "2026-01-01T10:00:00+18:00",
            "2026-01-01T10:00:00+18:01",
            "2026-01-01T10:00:00-00:30",
            "2026-01-01T10:00:00+0100",
            "2026-03-29 02:30:00",
            "2026-10-25 02:30:00",
            "2026-01-01 10:00:00 Europe/Paris",
            "Zoë 😀",
            "{\"zip\":1}",
            "[1]",
            "a\"b\\",
            "\t",
            "a\nb",
            "__debezium_unavailable_value",
            "AQI=");

    private final Random random;

    public OddInput(int seed) {
        random = new Random(seed);
    }

    public static RowShape<List<Object>> shape() {
        RowShape<List<Object>> place = listShape(2);
        place.addInt("zip", row -> (Integer) row.get(0));
        add(place, "city", Scalars.STRING);
        RowShape<List<Object>> shape = listShape(13);
        shape.addLong("id", row -> (Long) row.get(0)).primaryKey();
        add(shape, "n", Scalars.INT);
        add(shape, "small", Scalars.SHORT);
        add(shape, "ratio", Scalars.DOUBLE);
        add(shape, "share", Scalars.FLOAT);
        add(shape, "price", Scalars.decimal(7, 2));
        add(shape, "name", Scalars.STRING);
        add(shape, "ok", Scalars.BOOLEAN);
        add(shape, "day", Scalars.DATE);
        add(shape, "at", Scalars.TIMESTAMP);
        add(shape, "seen", Scalars.timestamp("epoch-millis"));
        add(shape, "place", place);
        add(shape, "tags", Nested.array(Scalars.STRING));
        return shape;
    }

    static RowShape<List<Object>> listShape(int columns) {
        return new RowShape<>(values ->
                IntStream.range(0, columns).mapToObj(values::<Object>get).toList());
    }

    @SuppressWarnings("unchecked")
    static <T> Column<List<Object>, T> add(RowShape<List<Object>> shape, String name, ValueType<T> type) {
        int index = shape.columns().size();
        return shape.add(name, type, row -> (T) row.get(index));
    }

    /** The row, or the message that says why there is none. */
    public static Object outcome(Callable<Object> reading) throws Exception {
        try {
            return reading.call();
        } catch (BadValue e) {
            return e.getMessage();
        }
    }

    public boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    public <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String digits(int count) {
        return random.ints(count, 0, 10).mapToObj(Integer::toString).collect(Collectors.joining());
    }

    String number(int wholeDigits, int places) {
        String fraction = digits(random.nextInt(places + 1));
        return (oneIn(4) ? "-" : "")
                + Long.parseLong(digits(1 + random.nextInt(wholeDigits)))
                + (fraction.isEmpty() ? "" : "." + fraction);
    }

    String date() {
        return "%04d-%02d-%02d"
                .formatted(oneIn(5) ? random.nextInt(10_000) : 2026, 1 + random.nextInt(12), 1 + random.nextInt(29));
    }

    String time() {
        return date()
                + any(List.of("T", " "))
                + "%02d:%02d:%02d".formatted(random.nextInt(24), random.nextInt(60), random.nextInt(60))
                + any(List.of("", "." + digits(3), "." + digits(1 + random.nextInt(9))))
                + any(List.of("", "Z", "+05:30", "-08:00"));
    }

    /** The text with one character changed, added or left out. */
    String spoiled(String text) {
        int at = random.nextInt(text.length() + 1);
        return text.substring(0, at)
                + any(List.of("", "0", "9", "-", ".", ",", " ", ":", "x"))
                + text.substring(Math.min(text.length(), at + random.nextInt(2)));
    }

    /** For a column of the {@link #shape}. */
    public String text(String column) {
        if (oneIn(60)) {
            return any(ODD);
        }
        String usual = switch (column) {
            case "id" -> number(18, 0);
            case "n", "zip" -> number(9, 0);
            case "small" -> number(4, 0);
            case "ratio" -> number(9, 9);
            case "share" -> number(4, 5);
            case "price" -> number(5, 3);
            case "ok" -> any(List.of("true", "false"));
            case "day" -> date();
            case "at" -> time();
            case "seen" -> number(13, oneIn(5) ? 7 : 0);
            case "place" -> object(List.of("zip", "city"));
            case "tags" -> "[\"a\",null]";
            default -> any(ODD);
        };
        return oneIn(100) ? spoiled(usual) : usual;
    }

    public String object(List<String> columns) {
        List<String> members = new ArrayList<>();
        for (String column : columns) {
            if (!oneIn(40)) {
                members.add(Json.write(column) + any(List.of(":", " : ")) + json(column));
            }
        }
        if (oneIn(4)) {
            members.add(any(List.of(
                    "\"extra\":{\"a\":[{\"b\":1},{\"b\":2}],\"id\":\"é\"}",
                    "\"extra\":[[],\"\\u00e9\"]",
                    "\"k" + digits(5) + "\":{\"a\":1}",
                    "\"\\ud83d\\ude00\":1",
                    "\"\\ud83d\":1",
                    "\"a.b\":1")));
        }
        if (oneIn(40)) {
            members.add(any(List.of(
                    "\"id\":1",
                    "\"\\u0069d\":1",
                    "\"other\":[{\"a\":1,\"a\":2}]",
                    "\"k\":1,\"k\":1",
                    "\"😀\":1,\"\\ud83d\\ude00\":1",
                    "\"place.zip\":7",
                    "\"other\":\"\\x\"",
                    "\"other\":01")));
        }
        if (oneIn(10)) {
            Collections.shuffle(members, random);
        }
        return "{" + String.join(",", members) + "}";
    }

    private String json(String column) {
        if (oneIn(30)) {
            return any(List.of("null", "null", "null", "null", "true", "{}", "[1]", "{\"a\":1,\"a\":2}"));
        }
        String text = text(column);
        boolean bare = text.matches("-?(0|[1-9]\\d*)(\\.\\d+)?([eE]-?\\d)?|true|false|[{\\[].*");
        return bare == oneIn(20) ? Json.write(text) : bare || oneIn(10) ? text : Json.write(text);
    }

    /** Now and then with a byte changed, cut short, or with more behind it. */
    public byte[] damaged(byte[] whole) {
        if (!oneIn(8) || whole.length == 0) {
            return whole;
        }
        byte[] bytes = Arrays.copyOf(whole, oneIn(3) ? random.nextInt(whole.length + 2) + 1 : whole.length);
        bytes[random.nextInt(bytes.length)] =
                (byte) (oneIn(2) ? random.nextInt() : any(List.of(0, 0xc0, 0xed, 34, 44, 125, 32)));
        return bytes;
    }

    public byte[] damaged(String text) {
        return damaged((oneIn(100) ? any(List.of("\ufeff" + text, " " + text, text + text, text + "\n")) : text)
                .getBytes(UTF_8));
    }
}
