package dev.joingen.draft;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftTest {
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    @TempDir
    Path dir;

    private Path file(String name, String header, int rows, IntFunction<String> row) throws IOException {
        return Files.write(
                dir.resolve(name),
                Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(row))
                        .toList());
    }

    @Test
    void readingsOfAFewPlacesAreVersionsAndALateOddValueCounts() throws IOException {
        int trips = 40_000;
        Draft draft = new Draft(
                file(
                        "trips.csv",
                        "hour,place,delay,at",
                        trips,
                        i -> i % 24 + ",p" + i % 3 + "," + (i == trips - 1 ? "NA" : i) + "," + START.plusSeconds(i)),
                file(
                        "readings.csv",
                        "hour,place,at",
                        90,
                        i -> i % 24 + ",p" + i / 30 + "," + START.plusSeconds(3_600L * (i % 30))));

        assertThat(draft.hasFoundKey()).isTrue();
        assertThat(draft.text(dir)).contains("keys: {place: place}", "temporal: {}", "delay: long", "nulls: [NA]");
    }

    @Test
    void smallNumbersInCommonAreNoKey() throws IOException {
        Draft draft = new Draft(
                file("buses.csv", "plate,seats", 50, i -> "b" + i + "," + i),
                file("towns.csv", "town,height", 50, i -> "t" + i + "," + i));

        assertThat(draft.hasFoundKey()).isFalse();
        assertThat(draft.text(dir)).contains("found no key");
    }
}
