package dev.joingen.support.job;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.metrics.RowCounter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A run's counts, from its accumulators. They start again at a restart. */
record Summary(List<String> inputs) {
    private static final List<RowCounter.Kind> COLUMNS =
            List.of(RowCounter.Kind.READ, RowCounter.Kind.REJECTED, RowCounter.Kind.LATE, RowCounter.Kind.UNMATCHED);

    String table(Map<String, Object> counts) {
        // The left of a later step is no input, but has unmatched rows too.
        String unmatched = RowCounter.Kind.UNMATCHED.accumulator("(.*)");
        Stream<String> owners = counts.keySet().stream()
                .filter(key -> key.matches(unmatched))
                .map(key -> key.replaceFirst(unmatched, "$1"));
        List<String> inputs =
                Stream.concat(this.inputs.stream(), owners.sorted()).distinct().toList();
        int width = inputs.stream().mapToInt(String::length).max().orElse(0);
        String name = "  %-" + Math.max(width, "input".length()) + "s";
        StringBuilder table = new StringBuilder(name.formatted("input"));
        COLUMNS.forEach(kind -> table.append("%13s".formatted(kind.label())));
        for (String input : inputs) {
            table.append('\n').append(name.formatted(input));
            for (RowCounter.Kind kind : COLUMNS) {
                Long count = (Long) counts.get(kind.accumulator(input));
                table.append(count == null ? "%13s".formatted("-") : String.format(Locale.ROOT, "%,13d", count));
            }
        }
        long written = counts.entrySet().stream()
                .filter(count -> count.getKey().matches(RowCounter.Kind.WRITTEN.accumulator("output(\\..*)?")))
                .mapToLong(count -> (Long) count.getValue())
                .sum();
        return table + "\n  "
                + Stream.of(RowCounter.Kind.MATCHED, RowCounter.Kind.EXPIRED)
                        .flatMap(kind -> totals(counts, kind))
                        .map(total -> total + ", ")
                        .collect(joining())
                + String.format(Locale.ROOT, "%,d written", written);
    }

    String line(Map<String, Object> counts) {
        return Stream.of(
                        RowCounter.Kind.READ,
                        RowCounter.Kind.MATCHED,
                        RowCounter.Kind.UNMATCHED,
                        RowCounter.Kind.LATE,
                        RowCounter.Kind.REJECTED,
                        RowCounter.Kind.EXPIRED)
                .flatMap(kind -> totals(counts, kind))
                .collect(joining(", "));
    }

    /** The sum over all owners, or nothing if the job's strategy does not count such rows. */
    private static Stream<String> totals(Map<String, Object> counts, RowCounter.Kind kind) {
        return counts.entrySet().stream()
                .filter(entry -> entry.getKey().endsWith("." + kind.label()))
                .map(entry -> (Long) entry.getValue())
                .reduce(Long::sum)
                .map(total -> String.format(Locale.ROOT, "%,d %s", total, kind.label()))
                .stream();
    }
}
