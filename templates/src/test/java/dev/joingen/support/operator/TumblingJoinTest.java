package dev.joingen.support.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Event;
import dev.joingen.support.operator.window.TumblingJoinOperator;
import dev.joingen.support.operator.window.WindowJoinOperator;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Windows;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Windows that take many slices. A pair matches unless its ids add up to a multiple of seven. */
class TumblingJoinTest {
    private static final Windows WINDOWS = Windows.tumbling(Duration.ofMillis(10), Duration.ofMillis(3));
    private static final int ROWS = 6_000;
    private static final long END = 32;

    static IntStream seeds() {
        return IntStream.range(0, 12 * Integer.getInteger("joingen.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void busyKeysGiveWhatCellsDoWithRestartsBetweenTheSlices(int seed) throws Exception {
        Random random = new Random(seed);
        Step<Event, Event, String, Event, Event, String> step =
                Subtasks.step(List.of(JoinType.values()).get(seed % 6));
        BufferSize buffer = BufferSize.of(List.of(2_000, 200_000, 10_000_000).get(random.nextInt(3)));

        try (Subtasks cells =
                        new Subtasks(() -> new WindowJoinOperator<>(step, WINDOWS, BufferSize.of(1 << 24)), false);
                Subtasks logs = new Subtasks(() -> new TumblingJoinOperator<>(step, WINDOWS, buffer), seed % 5 == 0)) {
            for (int i = 0; i < ROWS; i++) {
                // Few rows match, so that there are many comparisons and few results.
                int id = 7 * i + (random.nextInt(300) == 0 ? 1 : 0);
                Event row = new Event(id, "k" + Integer.numberOfTrailingZeros(random.nextInt()), random.nextInt(30));
                boolean isLeft = random.nextBoolean();
                for (Subtasks join : List.of(cells, logs)) {
                    Subtasks unused = isLeft ? join.left(row) : join.right(row);
                }
                if (i == ROWS / 3) {

                    logs.restart(2);
                }
            }
            int slices = 0;
            for (; logs.watermark(END).outputWatermark() < END; slices++) {
                logs.restart(1 + random.nextInt(2));
            }
            assertThat(slices).isGreaterThan(1);
            assertThat(logs.results().stream().sorted().toList())
                    .isEqualTo(cells.watermark(Long.MAX_VALUE).results().stream()
                            .sorted()
                            .toList());
            assertThat(logs.stateSize()).isZero();
        }
    }

    @Test
    void unmatchedRightRowsComeInSlicesToo() throws Exception {
        int rows = 250_000;
        try (Subtasks join = new Subtasks(
                () -> new TumblingJoinOperator<>(Subtasks.step(JoinType.RIGHT), WINDOWS, BufferSize.of(1 << 20)),
                false)) {
            for (int id = 0; id < rows; id++) {
                join.right(new Event(id, "k" + id % 100, 3 + 10L * id / rows));
            }
            assertThat(join.watermark(12).results().size()).isBetween(1, rows * 2 / 3);
            assertThat(join.outputWatermark()).isLessThan(12);

            join.restart(2).watermark(12).after(Duration.ofSeconds(1));
            assertThat(join.results().size()).isEqualTo(rows);
            assertThat(join.results().stream().distinct().count()).isEqualTo(rows);
            assertThat(join.outputWatermark()).isEqualTo(12);
        }
    }
}
