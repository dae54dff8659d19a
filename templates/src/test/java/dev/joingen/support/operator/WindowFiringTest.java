package dev.joingen.support.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Event;
import dev.joingen.support.operator.window.TumblingJoinOperator;
import dev.joingen.support.operator.window.WindowJoinOperator;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Windows;
import java.time.Duration;
import java.util.HashSet;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A window of more rows than one slice has. */
class WindowFiringTest {
    private static final int ROWS = 220_000;
    private static final Windows WINDOWS = Windows.tumbling(Duration.ofMillis(10), Duration.ZERO);

    private static Subtasks pausedJoin(boolean anyWindows, long buffer) throws Exception {
        Subtasks join = new Subtasks(
                () -> anyWindows
                        ? new WindowJoinOperator<>(Subtasks.step(JoinType.LEFT), WINDOWS, BufferSize.of(buffer))
                        : new TumblingJoinOperator<>(Subtasks.step(JoinType.LEFT), WINDOWS, BufferSize.of(buffer)),
                false);
        for (int id = 0; id < ROWS; id++) {
            join.left(new Event(id, "k" + id / 10, id % 10));
        }
        assertThat(join.watermark(9).results().size()).isBetween(1, ROWS / 2);
        assertThat(join.outputWatermark()).isLessThan(9);
        return join;
    }

    private static void assertEachRowCameOnce(Subtasks join, int rows) {
        assertThat(join.results().size()).isEqualTo(rows);
        assertThat(new HashSet<>(join.results()).size()).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource({"true, 1000000", "true, 64000000", "false, 1000000"})
    void rowsAndARescaleComeBetweenItsSlices(boolean anyWindows, long buffer) throws Exception {
        try (Subtasks join = pausedJoin(anyWindows, buffer)) {
            join.left(new Event(ROWS, "k" + (ROWS / 10 - 1), 10)).left(new Event(ROWS + 1, "k0", 9));
            join.restart(2).restart(1).watermark(9);
            assertThat(join.results().size()).isLessThan(ROWS);

            join.watermark(19).after(Duration.ofSeconds(1));
            assertEachRowCameOnce(join, ROWS + 1);
            assertThat(join.late()).containsExactly(ROWS + 1);
            assertThat(join.outputWatermark()).isEqualTo(19);
            assertThat(join.stateSize()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itIsAllOutBeforeTheJoinGoesIdle(boolean anyWindows) throws Exception {
        try (Subtasks join = pausedJoin(anyWindows, 64 << 20)) {
            assertEachRowCameOnce(join.leftStatus(WatermarkStatus.IDLE).rightStatus(WatermarkStatus.IDLE), ROWS);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itIsAllOutAtTheEndOfTheInput(boolean anyWindows) throws Exception {
        try (Subtasks join = pausedJoin(anyWindows, 64 << 20)) {
            assertEachRowCameOnce(join.watermark(Long.MAX_VALUE), ROWS);
        }
    }
}
