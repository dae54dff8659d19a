package dev.joingen.model;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The lengths of time that people write in a spec. */
public final class RoundLengths {
    private static final List<Duration> ALL = Stream.of(
                    Stream.of(0, 1, 2, 5, 10, 20, 50, 100, 200, 500).map(Duration::ofMillis),
                    Stream.of(1, 2, 5, 10, 15, 30).map(Duration::ofSeconds),
                    Stream.of(1, 2, 5, 10, 15, 20, 30, 45).map(Duration::ofMinutes),
                    Stream.of(1, 2, 3, 6, 12).map(Duration::ofHours),
                    Stream.of(1, 2, 3, 7, 14, 30, 60, 90, 180, 365).map(Duration::ofDays))
            .flatMap(lengths -> lengths)
            .toList();

    private RoundLengths() {}

    /** The nearest that is at least as far from zero. */
    public static Duration outward(long millis) {
        Duration length = ALL.stream()
                .filter(round -> round.toMillis() >= Math.abs(millis))
                .findFirst()
                .orElseGet(() ->
                        Duration.ofDays(Duration.ofMillis(Math.abs(millis)).toDays() + 1));
        return millis < 0 ? length.negated() : length;
    }

    /** That, as a spec has it. */
    public static String text(long millis) {
        return Words.length(outward(millis));
    }
}
