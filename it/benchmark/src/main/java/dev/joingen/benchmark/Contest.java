package dev.joingen.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * All variants on one scenario and backend.
 *
 * @param results one for each variant
 */
record Contest(Scenario scenario, Backend backend, List<Result> results) {

    /** The variants take turns, so that a busy spell of the machine hits them all. */
    static Contest run(Scenario scenario, Backend backend, List<Variant> variants, int runs, Samples source)
            throws IOException, InterruptedException {
        Map<Variant, List<Sample>> samples = new EnumMap<>(Variant.class);
        for (int run = 0; run < runs; run++) {
            for (Variant variant : variants) {
                if (variant.expresses(scenario, backend)) {
                    samples.computeIfAbsent(variant, absent -> new ArrayList<>())
                            .add(sample(source, scenario, backend, variant, scenario.timedRows(backend)));
                }
            }
        }
        return new Contest(
                scenario,
                backend,
                samples.entrySet().stream()
                        .map(one -> new Result(scenario, backend, one.getKey(), one.getValue()))
                        .toList());
    }

    private static Sample sample(Samples source, Scenario scenario, Backend backend, Variant variant, long rows)
            throws IOException, InterruptedException {
        Sample sample = source.next(new Trial(scenario, backend, variant, rows));
        System.err.printf(
                Locale.ROOT,
                "%-15s %-8s %-10s %,11d rows %,10.0f a CPU second %,10.0f a second %3d checkpoints %,8d kB %4d ms%s%n",
                scenario,
                backend,
                variant,
                rows,
                sample.rowsPerCpuSecond(),
                sample.rowsPerSecond(),
                sample.checkpoints(),
                sample.checkpointBytes() / 1_000,
                sample.longestPauseMillis(),
                sample.restoreMillis() == 0 ? "" : ", restored in " + sample.restoreMillis() + " ms");
        return sample;
    }

    Stream<Result> all() {
        return results.stream();
    }

    /** Whether all runs gave the same result. */
    boolean agrees() {
        return all().filter(result -> result.variant() != Variant.FLOOR)
                        .flatMap(result -> result.samples().stream())
                        .map(Sample::checksum)
                        .distinct()
                        .count()
                <= 1;
    }

    Optional<Result> of(Variant variant) {
        return results.stream().filter(result -> result.variant() == variant).findFirst();
    }

    Optional<Result> fasterPeer(ToDoubleFunction<Sample> speed) {
        return results.stream()
                .filter(result -> result.variant().isPeer())
                .max(Comparator.comparingDouble(result -> result.median(speed)));
    }

    /** How many times as fast {@code native} is as the faster peer. */
    Optional<Double> gain(ToDoubleFunction<Sample> speed) {
        return of(Variant.NATIVE).flatMap(own -> fasterPeer(speed).map(peer -> own.median(speed) / peer.median(speed)));
    }

    Optional<Double> partOfFloor() {
        return of(Variant.NATIVE)
                .flatMap(own -> of(Variant.FLOOR)
                        .map(floor -> own.median(Sample::rowsPerCpuSecond) / floor.median(Sample::rowsPerCpuSecond)));
    }

    /** The size of its checkpoint as a part of the faster peer's. The interval joins from Kafka do not measure it. */
    Optional<Double> partOfCheckpoint() {
        return fasterPeer(Sample::rowsPerCpuSecond)
                .filter(peer -> (scenario.isWide() || !scenario.isKafka()) && scenario != Scenario.LOOKUP_JDBC)
                .flatMap(peer -> of(Variant.NATIVE)
                        .map(own -> own.median(Sample::checkpointBytes) / peer.median(Sample::checkpointBytes)));
    }
}
