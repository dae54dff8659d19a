package dev.joingen.draft;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.TimeFormat;
import dev.joingen.support.format.csv.CsvOptions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a sample's column seems to be.
 *
 * @param format of a time that is not ISO-8601, or else empty
 * @param doubt what the user should check, or else empty
 * @param nulls the words in it that seem to mean NULL
 */
record Guess(String column, String type, String format, String doubt, Set<String> nulls, List<@Nullable Object> cells) {
    private static final Pattern TIME_NAME = Pattern.compile("(?i:.*(time|date|stamp).*|(.*[_. ])?(at|ts))|.*[a-z]At");
    private static final Map<String, String> EPOCHS =
            Map.of("1\\d{9}", "epoch-seconds", "1\\d{12}", "epoch-millis", "1\\d{15}", "epoch-micros");
    private static final List<String> DAYS = List.of("d.M.yyyy", "d/M/yyyy", "M/d/yyyy", "yyyy/M/d", "d-M-yyyy");
    private static final List<String> CLOCKS = List.of("", " H:mm:ss", " H:mm", " H:mm:ss.SSS");

    /** The later values count for the type alone. */
    static Guess of(String column, List<@Nullable Object> cells, Collection<String> later, boolean csv) {
        boolean array = cells.stream().anyMatch(cell -> cell instanceof List);
        List<String> all = Stream.concat(cells.stream(), later.stream())
                .filter(Objects::nonNull)
                .flatMap(cell -> cell instanceof List<?> list ? list.stream() : Stream.of(cell))
                .map(cell -> cell.toString().strip())
                .distinct()
                .toList();
        Set<String> nulls = all.stream()
                .filter(text -> csv && CsvOptions.USUAL_NULLS.contains(text))
                .collect(Collectors.toSet());
        Guess guess =
                plain(column, all.stream().filter(text -> !nulls.contains(text)).toList());
        String type = array ? "array<" + (guess.format.isEmpty() ? guess.type : "string") + ">" : guess.type;
        return new Guess(
                column,
                type,
                array ? "" : guess.format,
                guess.doubt,
                guess.type.equals("string") ? Set.of() : nulls,
                cells);
    }

    private static Guess plain(String column, List<String> values) {
        Predicate<String> all =
                pattern -> values.stream().allMatch(Pattern.compile(pattern).asMatchPredicate());
        Optional<String> epoch = EPOCHS.keySet().stream()
                .filter(all)
                .findFirst()
                .filter(digits -> TIME_NAME.matcher(column).matches());
        if (values.isEmpty()) {
            return only("string", "", "the sample has no value for it");
        } else if (all.test("(?i)true|false")) {
            return only("boolean", "", "");
        } else if (epoch.isPresent()) {
            return only("timestamp", requireNonNull(EPOCHS.get(epoch.get())), "the unit, from the number of digits");
        } else if (all.test("-?(0|[1-9]\\d{0,17})")) {
            return only("long", "", "");
        } else if (all.test("-?(0|[1-9]\\d{0,13})([.,]\\d{1,4})?")) {
            int scale = values.stream()
                    .mapToInt(value -> value.replaceFirst("^-?\\d+[.,]?", "").length())
                    .max()
                    .orElseThrow();
            return only("decimal(18," + Math.max(2, scale) + ")", "", "further places would be rounded");
        } else if (all.test("-?(0|[1-9]\\d{0,17})([.,]\\d+)?([eE][+-]?\\d{1,2})?")) {
            return only("double", "", "");
        } else if (values.stream().allMatch(value -> parses(value, "yyyy-MM-dd"))) {
            return only("date", "", "");
        } else if (values.stream()
                .allMatch(value -> time(value, "iso", ZoneOffset.UTC).isPresent())) {
            boolean zoned = values.stream()
                    .allMatch(value -> time(value, "iso", ZoneOffset.UTC).equals(time(value, "iso", ZoneOffset.MAX)));
            return only("timestamp", "", zoned ? "" : "in UTC, unless the source gets a zone");
        }
        List<String> patterns = DAYS.stream()
                .flatMap(day -> CLOCKS.stream().map(day::concat))
                .filter(pattern -> values.stream().allMatch(value -> parses(value, pattern)))
                .toList();
        return patterns.isEmpty()
                ? only("string", "", "")
                : only(
                        patterns.get(0).contains("H") ? "timestamp" : "date",
                        patterns.get(0),
                        patterns.size() > 1
                                ? "the day comes first; the sample fits " + patterns.get(1) + " as well"
                                : "the format");
    }

    private static Guess only(String type, String format, String doubt) {
        return new Guess("", type, format, doubt, Set.of(), List.of());
    }

    private static boolean parses(String value, String pattern) {
        return time(value, pattern, ZoneOffset.UTC).isPresent();
    }

    /** As the job would read it. */
    private static Optional<Instant> time(String value, String format, ZoneOffset zone) {
        try {
            return Optional.of(TimeFormat.of(format).parse(value, zone));
        } catch (BadValue e) {
            return Optional.empty();
        }
    }

    boolean canBeKey() {
        return type.equals("long") || type.equals("string");
    }

    /** A timestamp's, in a row where it has one. */
    Optional<Long> millis(int row) {
        return Optional.ofNullable(cells.get(row))
                .flatMap(cell -> time(cell.toString(), format.isEmpty() ? "iso" : format, ZoneOffset.UTC))
                .map(Instant::toEpochMilli);
    }
}
