package dev.joingen.support.job;

import static java.util.stream.Collectors.joining;

import dev.joingen.support.metrics.RowCounter;
import dev.joingen.support.metrics.StepCount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run's counts, from its accumulators. They start again at a restart. */
record Summary(List<String> inputs) {
    private static final List<RowCounter.Kind> OF_AN_INPUT =
            List.of(RowCounter.Kind.READ, RowCounter.Kind.REJECTED, RowCounter.Kind.LATE);

    /** A null count is one that the job does not keep. */
    private record Line(String label, List<@Nullable Long> counts) {}

    String table(Map<String, Object> counts) {
        Map<StepCount, Long> ofSteps = new HashMap<>();
        counts.forEach((name, count) -> StepCount.named(name).ifPresent(named -> ofSteps.put(named, (Long) count)));
        List<Line> steps = steps(ofSteps);
        String table = columns(
                        List.of("input", "read", "rejected", "late", "unmatched"),
                        inputs.stream()
                                .map(input -> ofInput(input, counts, ofSteps))
                                .toList())
                + (steps.size() > 1
                        ? "\n" + columns(List.of("step", "matched", "left alone", "right alone"), steps)
                        : "");
        long written = counts.entrySet().stream()
                .filter(count -> count.getKey().matches(RowCounter.Kind.WRITTEN.accumulator("output(\\..*)?")))
                .mapToLong(count -> (Long) count.getValue())
                .sum();
        return table + "\n  "
                + Stream.of(
                                RowCounter.Kind.MATCHED,
                                RowCounter.Kind.FAILED,
                                RowCounter.Kind.EXPIRED,
                                RowCounter.Kind.HELD_BACK)
                        .filter(kind -> kind != RowCounter.Kind.MATCHED || steps.size() <= 1)
                        .flatMap(kind -> totals(counts, kind))
                        .map(total -> total + ", ")
                        .collect(joining())
                + String.format(Locale.ROOT, "%,d written", written);
    }

    private static Line ofInput(String input, Map<String, Object> counts, Map<StepCount, Long> ofSteps) {
        List<@Nullable Long> line = new ArrayList<>();
        OF_AN_INPUT.forEach(kind -> line.add((Long) counts.get(kind.accumulator(input))));
        line.add(sum(
                ofSteps,
                count -> count.kind() == RowCounter.Kind.UNMATCHED
                        && count.owner().equals(input)));
        return new Line(input, line);
    }

    private static List<Line> steps(Map<StepCount, Long> counts) {
        return counts.keySet().stream()
                .filter(count -> count.kind() == RowCounter.Kind.MATCHED)
                .sorted(Comparator.comparing((StepCount count) -> count.step().length())
                        .thenComparing(StepCount::step))
                .map(step -> new Line(
                        step.left() + " with " + step.right(),
                        Arrays.asList(
                                counts.get(step), alone(counts, step, step.left()), alone(counts, step, step.right()))))
                .toList();
    }

    private static @Nullable Long alone(Map<StepCount, Long> counts, StepCount step, String side) {
        return counts.get(new StepCount(step.step(), step.left(), step.right(), side, RowCounter.Kind.UNMATCHED));
    }

    private static @Nullable Long sum(Map<StepCount, Long> counts, Predicate<StepCount> wanted) {
        return counts.entrySet().stream()
                .filter(count -> wanted.test(count.getKey()))
                .map(Map.Entry::getValue)
                .reduce(Long::sum)
                .orElse(null);
    }

    private static String columns(List<String> headings, List<Line> lines) {
        int width = Stream.concat(Stream.of(headings.get(0)), lines.stream().map(Line::label))
                .mapToInt(String::length)
                .max()
                .orElseThrow();
        String label = "  %-" + width + "s";
        StringBuilder table = new StringBuilder(label.formatted(headings.get(0)));
        headings.stream().skip(1).forEach(heading -> table.append("%13s".formatted(heading)));
        for (Line line : lines) {
            table.append('\n').append(label.formatted(line.label()));
            for (Long count : line.counts()) {
                table.append(count == null ? "%13s".formatted("-") : String.format(Locale.ROOT, "%,13d", count));
            }
        }
        return table.toString();
    }

    String line(Map<String, Object> counts) {
        return Stream.of(
                        RowCounter.Kind.READ,
                        RowCounter.Kind.MATCHED,
                        RowCounter.Kind.UNMATCHED,
                        RowCounter.Kind.LATE,
                        RowCounter.Kind.REJECTED,
                        RowCounter.Kind.FAILED,
                        RowCounter.Kind.EXPIRED,
                        RowCounter.Kind.HELD_BACK)
                .flatMap(kind -> totals(counts, kind))
                .collect(joining(", "));
    }

    /** The sum over all owners, or nothing if the job's strategy does not count such rows. */
    private static Stream<String> totals(Map<String, Object> counts, RowCounter.Kind kind) {
        return counts.entrySet().stream()
                .filter(entry -> entry.getKey().endsWith("." + kind.label()))
                .map(entry -> (Long) entry.getValue())
                .reduce(Long::sum)
                .map(total ->
                        String.format(Locale.ROOT, "%,d %s", total, kind.label().replace('_', ' ')))
                .stream();
    }
}
