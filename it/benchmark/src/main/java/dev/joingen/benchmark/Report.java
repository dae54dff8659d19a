package dev.joingen.benchmark;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The contests as a table and as a chart. */
record Report(List<Contest> contests) {
    private static final int LABEL_WIDTH = 200;
    private static final int DOUBLING_WIDTH = 90;
    private static final int ROW_HEIGHT = 34;

    /** In Markdown. */
    String table() {
        StringBuilder table = new StringBuilder();
        for (Backend backend : Backend.values()) {
            List<Contest> own = contests.stream()
                    .filter(contest -> contest.backend() == backend)
                    .toList();
            if (!own.isEmpty()) {
                table.append("\n| ")
                        .append(backend)
                        .append(
                                " | floor | datastream | sql | multijoin | streams | native | gain | in wall time | of floor | checkpoint | pause |\n| --- |")
                        .append(" ---: |".repeat(11))
                        .append('\n');
                own.forEach(contest -> table.append(row(contest)));
                table.append("| geometric mean | | | | | | | %s | %s | | | |\n"
                        .formatted(mean(own, Sample::rowsPerCpuSecond), mean(own, Sample::rowsPerSecond)));
            }
        }
        return table.toString();
    }

    private static String row(Contest contest) {
        Stream<String> speeds = Stream.of(Variant.values())
                .map(variant -> contest.of(variant).map(Report::speed).orElse(""));
        Stream<String> ratios = Stream.of(
                times(contest.gain(Sample::rowsPerCpuSecond)),
                times(contest.gain(Sample::rowsPerSecond)),
                percent(contest.partOfFloor()),
                percent(contest.partOfCheckpoint()),
                contest.of(Variant.NATIVE)
                        .filter(result -> !contest.scenario().isKafka())
                        .map(result -> result.longestPauseMillis() + " ms")
                        .orElse(""));
        return Stream.concat(speeds, ratios).collect(joining(" | ", "| " + contest.scenario() + " | ", " |\n"));
    }

    private static String speed(Result result) {
        String median = String.format(Locale.ROOT, "%,.0f", result.median(Sample::rowsPerCpuSecond) / 1_000);
        return result.samples().size() > 1 ? median + " ±" + Math.round(50 * result.spread()) + "%" : median;
    }

    private static String mean(List<Contest> contests, ToDoubleFunction<Sample> speed) {
        OptionalDouble logarithm = contests.stream()
                .flatMap(contest -> contest.gain(speed).stream())
                .mapToDouble(Math::log)
                .average();
        return times(logarithm.stream().map(Math::exp).boxed().findFirst());
    }

    private static String times(Optional<Double> ratio) {
        return ratio.map(value -> String.format(Locale.ROOT, "%.1f×", value)).orElse("");
    }

    private static String percent(Optional<Double> ratio) {
        return ratio.map(value -> Math.round(100 * value) + "%").orElse("");
    }

    /** Each scenario's gains as bars in SVG, on a scale of doublings. */
    String chart() {
        List<Scenario> scenarios =
                contests.stream().map(Contest::scenario).distinct().toList();
        int bottom = 50 + ROW_HEIGHT * scenarios.size();
        StringBuilder svg =
                new StringBuilder("""
                <svg xmlns="http://www.w3.org/2000/svg" width="760" height="%d" font-family="sans-serif" font-size="12">
                <rect width="100%%" height="100%%" fill="white"/>
                <text x="10" y="24" font-size="14">Rows for each CPU second, as a multiple of the faster peer's: <tspan fill="%s">RocksDB</tspan> and <tspan fill="%s">heap</tspan></text>
                """.formatted(bottom + 30, colour(Backend.ROCKSDB), colour(Backend.HEAP)));
        for (int gain = 1; gain <= 32; gain *= 2) {
            svg.append(
                    "<path d=\"M%d 42V%d\" stroke=\"#ccc\"/><text x=\"%1$d\" y=\"%d\" text-anchor=\"middle\">%d×</text>\n"
                            .formatted(place(gain), bottom, bottom + 16, gain));
        }
        for (Scenario scenario : scenarios) {
            svg.append("<text x=\"10\" y=\"%d\">%s</text>\n"
                    .formatted(67 + ROW_HEIGHT * scenarios.indexOf(scenario), scenario));
        }
        for (Contest contest : contests) {
            int top = 50
                    + ROW_HEIGHT * scenarios.indexOf(contest.scenario())
                    + (contest.backend() == Backend.HEAP ? 13 : 0);
            contest.gain(Sample::rowsPerCpuSecond)
                    .ifPresent(gain -> svg.append(
                            "<path d=\"M%d %dH%d\" stroke=\"%s\" stroke-width=\"12\"/><text x=\"%d\" y=\"%d\">%s</text>\n"
                                    .formatted(
                                            place(1),
                                            top + 6,
                                            place(gain),
                                            colour(contest.backend()),
                                            place(Math.max(1, gain)) + 4,
                                            top + 10,
                                            times(Optional.of(gain)))));
        }
        return svg + "</svg>\n";
    }

    private static long place(double gain) {
        return LABEL_WIDTH + Math.round(DOUBLING_WIDTH * Math.log(gain) / Math.log(2));
    }

    private static String colour(Backend backend) {
        return backend == Backend.HEAP ? "#d9820b" : "#1f5fa8";
    }
}
