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
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All variants on one scenario and backend.
 *
 * @param results one for each variant
 * @param onPrefixes {@code native} on the peers' rows, if those are fewer than its own
 */
record Contest(Scenario scenario, Backend backend, List<Result> results, List<Result> onPrefixes) {
    /** With fewer, it would be over in a second or two. */
    private static final long FLOOR_ROWS = 9_000_000;

    /** The variants take turns, so that a busy spell of the machine hits them all. */
    static Contest run(Scenario scenario, Backend backend, List<Variant> variants, int runs, Samples source)
            throws IOException, InterruptedException {
        Map<Variant, List<Sample>> samples = new EnumMap<>(Variant.class);
        long rows = scenario.rows();

        for (int run = 0; run < runs; run++) {
            // It goes first, since it settles how long the input is.
            if (variants.contains(Variant.NATIVE)) {
                List<Sample> own = samples.computeIfAbsent(Variant.NATIVE, absent -> new ArrayList<>());
                while (own.size() <= run) {
                    Sample sample = sample(source, scenario, backend, Variant.NATIVE, rows);
                    if (sample.checkpoints() < scenario.leastCheckpoints()) {
                        rows += scenario.rows() * (scenario.leastCheckpoints() > sample.checkpoints() + 1 ? 2 : 1);
                        own.clear();
                    } else {
                        own.add(sample);
                    }
                }
            }
            for (Variant variant : variants) {
                if (variant != Variant.NATIVE && variant.expresses(scenario)) {
                    samples.computeIfAbsent(variant, absent -> new ArrayList<>())
                            .add(sample(
                                    source,
                                    scenario,
                                    backend,
                                    variant,
                                    variant.isPeer() ? scenario.prefix(backend, variant) : Math.max(rows, FLOOR_ROWS)));
                }
            }
        }
        List<Result> onPrefixes = new ArrayList<>();
        for (long prefix : variants.stream()
                .filter(one -> one.isPeer() && samples.containsKey(one))
                .map(peer -> scenario.prefix(backend, peer))
                .distinct()
                .toList()) {
            if (variants.contains(Variant.NATIVE) && prefix < rows) {
                onPrefixes.add(new Result(
                        scenario,
                        backend,
                        Variant.NATIVE,
                        List.of(sample(source, scenario, backend, Variant.NATIVE, prefix))));
            }
        }
        return new Contest(
                scenario,
                backend,
                samples.entrySet().stream()
                        .map(one -> new Result(scenario, backend, one.getKey(), one.getValue()))
                        .toList(),
                onPrefixes);
    }

    private static Sample sample(Samples source, Scenario scenario, Backend backend, Variant variant, long rows)
            throws IOException, InterruptedException {
        Sample sample = source.next(new Trial(scenario, backend, variant, rows));
        System.err.printf(
                Locale.ROOT,
                "%-15s %-8s %-10s %,11d rows %,10.0f a CPU second %,10.0f a second %3d checkpoints %,8d kB %4d ms%n",
                scenario,
                backend,
                variant,
                rows,
                sample.rowsPerCpuSecond(),
                sample.rowsPerSecond(),
                sample.checkpoints(),
                sample.checkpointBytes() / 1_000,
                sample.longestPauseMillis());
        return sample;
    }

    Stream<Result> all() {
        return Stream.concat(results.stream(), onPrefixes.stream());
    }

    /** Whether all runs that joined the same rows gave the same result. */
    boolean agrees() {
        return all()
                .filter(result -> result.variant() != Variant.FLOOR)
                .flatMap(result -> result.samples().stream())
                .collect(Collectors.groupingBy(Sample::rows, Collectors.mapping(Sample::checksum, Collectors.toSet())))
                .values()
                .stream()
                .allMatch(checksums -> checksums.size() == 1);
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

    /** The size of its checkpoint as a part of the faster peer's, after the same rows. */
    Optional<Double> partOfCheckpoint() {
        return fasterPeer(Sample::rowsPerCpuSecond)
                .flatMap(peer -> all().filter(own -> own.variant() == Variant.NATIVE && own.rows() == peer.rows())
                        .findFirst()
                        .map(own -> own.median(Sample::checkpointBytes) / peer.median(Sample::checkpointBytes)));
    }
}
