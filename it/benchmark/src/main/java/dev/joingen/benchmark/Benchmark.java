package dev.joingen.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.benchmark.kafka.Broker;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The command behind {@code it/benchmark/run}. */
public final class Benchmark {
    private static final String USAGE =
            """
            Usage: it/benchmark/run [--quick] [--once] [--resume] [--scaling] [--build] [FILTER...]
              FILTER     A scenario or the start of its name, a backend, or a variant.
              --quick    RocksDB only, and one run each.
              --once     One run each, and not three.
              --resume   Count the runs that the last command made, and make only those that are missing.
              --scaling  Instead: native with ten times the rows, and with ten times a hot key's buffer.
              --build    Instead: the time that 100 specs add to a build.
            Scenarios: %s
            Backends: %s
            Variants: %s
            """.formatted(List.of(Scenario.values()), List.of(Backend.values()), List.of(Variant.values()));

    private Benchmark() {}

    public static void main(String[] args) throws Exception {
        List<String> words = List.of(args);
        Optional<String> unknown = words.stream().filter(word -> !isKnown(word)).findFirst();
        if (unknown.isPresent()) {
            boolean asked = unknown.get().equals("--help");
            System.out.print((asked ? "" : "There is no option or filter " + unknown.get() + "\n") + USAGE);
            System.exit(asked ? 0 : 2);
        }
        boolean quick = words.contains("--quick");
        List<Backend> backends = quick ? List.of(Backend.ROCKSDB) : chosen(Backend.values(), words);
        if (words.contains("--build")) {
            BuildTime.run(Path.of("target", "build-time"));
        }
        for (Backend backend : words.contains("--scaling") ? backends : List.<Backend>of()) {
            Scaling.run(backend);
        }
        if (!words.contains("--build") && !words.contains("--scaling")) {
            List<Scenario> scenarios = scenarios(words);
            Broker broker = scenarios.stream().anyMatch(Scenario::isKafka) ? new Broker() : null;
            try (broker) {
                report(contests(
                        scenarios,
                        backends,
                        chosen(Variant.values(), words),
                        quick || words.contains("--once") ? 1 : 3,
                        new Samples(Path.of("target", "samples.jsonl"), words.contains("--resume"))));
            }
        }
    }

    private static boolean isKnown(String word) {
        return word.matches("--(quick|once|resume|scaling|build)")
                || Stream.<Object[]>of(Scenario.values(), Backend.values(), Variant.values())
                        .flatMap(Stream::of)
                        .anyMatch(one -> one.toString().startsWith(word));
    }

    /** Those that a word names, or else all. */
    private static <T> List<T> chosen(T[] all, List<String> words) {
        List<T> named = Stream.of(all)
                .filter(one -> words.stream().anyMatch(one.toString()::startsWith))
                .toList();
        return named.isEmpty() ? List.of(all) : named;
    }

    private static List<Scenario> scenarios(List<String> words) throws SQLException {
        List<Scenario> scenarios = new ArrayList<>(chosen(Scenario.values(), words));
        if (!Dimension.isThere() && scenarios.remove(Scenario.LOOKUP_JDBC)) {
            System.err.println("PostgreSQL is not installed, so lookup-jdbc is left out.");
        } else if (scenarios.contains(Scenario.LOOKUP_JDBC)) {
            Dimension.load();
        }
        return scenarios;
    }

    private static List<Contest> contests(
            List<Scenario> scenarios, List<Backend> backends, List<Variant> variants, int runs, Samples samples)
            throws IOException, InterruptedException {
        List<Contest> contests = new ArrayList<>();
        for (Scenario scenario : scenarios) {
            for (Backend backend : backends) {
                if (scenario.timedRows(backend) > 0) {
                    contests.add(Contest.run(scenario, backend, variants, runs, samples));
                }
            }
        }
        return contests;
    }

    private static void report(List<Contest> contests) throws IOException {
        Report report = new Report(contests);
        Trial.JSON
                .writerWithDefaultPrettyPrinter()
                .writeValue(
                        Path.of("target", "results.json").toFile(),
                        contests.stream()
                                .flatMap(Contest::all)
                                .map(Result::json)
                                .toList());
        Files.writeString(Path.of("target", "speed.svg"), report.chart());
        new PrintStream(System.out, true, UTF_8)
                .println("Thousands of input rows for each CPU second.\n" + report.table());
        List<String> wrong = contests.stream()
                .filter(contest -> !contest.agrees())
                .map(contest -> contest.scenario() + " on " + contest.backend())
                .toList();
        if (!wrong.isEmpty()) {
            throw new IllegalStateException("the variants' checksums differ in " + wrong);
        }
    }
}
