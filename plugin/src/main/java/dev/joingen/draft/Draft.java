package dev.joingen.draft;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.joingen.model.JavaNames;
import dev.joingen.model.Names;
import dev.joingen.model.Words;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A first spec for two files. What it guesses is marked in comments. */
public final class Draft {
    private static final List<Duration> ROUND = Stream.of(
                    "PT0S", "PT1M", "PT15M", "PT1H", "PT6H", "P1D", "P7D", "P30D", "P365D")
            .map(Duration::parse)
            .toList();

    private final Side left;
    private final Side right;

    /** A file's fields by their names in the spec. */
    private record Side(String name, Sample sample, Map<String, Guess> fields) {
        static Side of(Path file, Names inputs) throws IOException {
            Sample sample = Sample.read(file);
            Names names = new Names();
            Map<String, Guess> fields = new LinkedHashMap<>();
            sample.columns()
                    .forEach((column, cells) ->
                            fields.put(names.distinct(plainName(column)), Guess.of(column, cells, sample.csv())));
            return new Side(
                    inputs.distinct(plainName(String.valueOf(file.getFileName()).replaceFirst("\\..*", ""))),
                    sample,
                    fields);
        }

        Optional<String> time() {
            return fields.keySet().stream()
                    .filter(name -> field(name).type().equals("timestamp"))
                    .min(Comparator.comparing(name -> field(name).cells().contains(null)));
        }

        Guess field(String name) {
            return requireNonNull(fields.get(name));
        }

        Set<Object> values(String name) {
            return field(name).cells().stream().filter(Objects::nonNull).collect(Collectors.toSet());
        }
    }

    private record Key(String left, String right, long shared, double score) {}

    /** The message of its exception names the file and the cause. */
    public Draft(Path leftFile, Path rightFile) throws IOException {
        Names inputs = new Names();
        left = Side.of(leftFile, inputs);
        right = Side.of(rightFile, inputs);
    }

    private static String plainName(String name) {
        String plain = JavaNames.constant(name.substring(0, Math.min(40, name.length())))
                .toLowerCase(Locale.ROOT);
        return JavaNames.isPlain(plain) ? plain : "field" + (plain.isEmpty() ? "" : "_" + plain);
    }

    public String fileName() {
        return (left.name() + "-" + right.name()).replace('_', '-') + ".yaml";
    }

    /** Its paths are relative to the project's folder. */
    public String text(Path project) {
        Key key = key();
        boolean timed = left.time().isPresent() && right.time().isPresent();
        return "inputs:\n" + input(left, timed, project) + input(right, timed, project)
                + """
                join:
                  type: left  # guess: every row of %s is kept
                  left: %1$s
                  right: %s
                  keys: %s  # guess: %s
                  %s
                """.formatted(
                        left.name(),
                        right.name(),
                        keys(key),
                        key.shared() == 0
                                ? "no columns have a value in common, so check this first"
                                : "they share " + key.shared() + " of the sample's values",
                        timed
                                ? interval(key)
                                : "lookup: {}  # guess: without a time on both sides, " + right.name() + " is a table");
    }

    private String keys(Key key) {
        boolean alike =
                left.field(key.left()).type().equals(right.field(key.right()).type())
                        && left.field(key.left()).canBeKey();
        return (alike ? "{%s: %s}" : "{'CAST(`%s` AS STRING)': 'CAST(`%s` AS STRING)'}")
                .formatted(key.left(), key.right());
    }

    /** Values in common count most, then whether they tell rows apart, and then the names. */
    private Key key() {
        List<Key> keys = new ArrayList<>();
        for (String one : left.fields().keySet()) {
            Set<Object> values = left.values(one);
            for (String other : right.fields().keySet()) {
                Set<Object> others = right.values(other);
                long shared = values.stream().filter(others::contains).count();
                double distinct = Math.max(
                        (double) values.size() / left.field(one).cells().size(),
                        (double) others.size() / right.field(other).cells().size());
                boolean refers = refers(one, other, right) || refers(other, one, left);
                double names = refers ? 0.6 : one.equals(other) ? 0.3 : 0;
                boolean able = left.field(one).canBeKey() && right.field(other).canBeKey();
                keys.add(new Key(
                        one,
                        other,
                        shared,
                        (able ? 0 : -2)
                                + names
                                + distinct * shared / Math.max(1, Math.min(values.size(), others.size()))));
            }
        }
        return keys.stream().reduce((a, b) -> b.score() > a.score() ? b : a).orElseThrow();
    }

    /** As {@code order_id} does to the {@code id} of {@code orders}. */
    private static boolean refers(String name, String target, Side owner) {
        return name.endsWith("_" + target) && owner.name().contains(name.substring(0, Math.min(4, name.indexOf('_'))));
    }

    /** Wide enough for each right row's nearest left row of its key. */
    private String interval(Key key) {
        Guess leftTime = left.field(left.time().orElseThrow());
        Guess rightTime = right.field(right.time().orElseThrow());
        Map<Object, List<Long>> times = new HashMap<>();
        for (int row = 0; row < leftTime.cells().size(); row++) {
            Object value = left.field(key.left()).cells().get(row);
            leftTime.millis(row)
                    .filter(time -> value != null)
                    .ifPresent(time -> times.computeIfAbsent(value, absent -> new ArrayList<>())
                            .add(time));
        }
        LongSummaryStatistics after = IntStream.range(0, rightTime.cells().size())
                .boxed()
                .flatMap(row -> rightTime.millis(row).stream()
                        .flatMap(time -> times
                                .getOrDefault(right.field(key.right()).cells().get(row), List.of())
                                .stream()
                                .map(other -> time - other)
                                .min(Comparator.comparingLong(Math::abs))
                                .stream()))
                .mapToLong(Long::longValue)
                .summaryStatistics();
        boolean seen = after.getCount() > 0;
        return "interval: {from: %s, to: %s}  # guess: %s"
                .formatted(
                        Words.length(seen ? round(-after.getMin()).negated() : Duration.ZERO),
                        Words.length(seen ? round(after.getMax()) : Duration.ofHours(1)),
                        seen ? "the sample's pairs are at most this far apart" : "the sample has no pair to go by");
    }

    private static Duration round(long millis) {
        return ROUND.stream()
                .filter(length -> length.toMillis() >= millis)
                .findFirst()
                .orElse(Duration.ofDays(
                        Math.min(36_500, Duration.ofMillis(millis).toDays() + 1)));
    }

    private static String input(Side side, boolean timed, Path project) {
        StringBuilder text =
                new StringBuilder("  " + side.name() + ":\n    fields:  # guess: the types, from the first rows\n");
        side.fields().forEach((name, guess) -> {
            String more = (guess.format().isEmpty() ? "" : ", format: " + quoted(guess.format()))
                    + (name.equals(guess.column()) ? "" : ", from: " + quoted(guess.column()));
            text.append("      ")
                    .append(name)
                    .append(": ")
                    .append(more.isEmpty() ? guess.type() : "{type: " + guess.type() + more + "}")
                    .append(guess.doubt().isEmpty() ? "" : "  # guess: " + guess.doubt())
                    .append('\n');
        });
        if (timed) {
            text.append("    time: {field: ").append(side.time().orElseThrow()).append(", delay: 5s}  # guess\n");
        }
        Path file = side.sample().file().toAbsolutePath().normalize();
        String path = (Objects.equals(file.getRoot(), project.getRoot()) ? project.relativize(file) : file)
                .toString()
                .replace(File.separatorChar, '/');
        boolean namedCsv = path.matches("(?is).*\\.[ct]sv(\\.gz)?");
        List<String> nulls = side.fields().values().stream()
                .flatMap(guess -> guess.nulls().stream())
                .distinct()
                .sorted()
                .map(Draft::quoted)
                .toList();
        return text + "    source: {file: " + quoted(path.replace("${", "$${"))
                + (namedCsv == side.sample().csv() ? "" : namedCsv ? ", format: json" : ", format: csv")
                + (nulls.isEmpty() ? "}\n" : ", nulls: " + nulls + "}  # guess: these words mean NULL\n");
    }

    private static String quoted(String text) {
        return text.matches("[A-Za-z.][\\w./-]*")
                ? text
                : '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }
}
