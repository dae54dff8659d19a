package dev.joingen.support.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Event;
import dev.joingen.support.operator.interval.IntervalJoinOperator;
import dev.joingen.support.operator.window.TumblingJoinOperator;
import dev.joingen.support.operator.window.WindowJoinOperator;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Windows;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BusyKeyLoggerTest {
    private final PrintStream standardError = System.err;
    private final ByteArrayOutputStream log = new ByteArrayOutputStream();

    @BeforeEach
    void captureLog() {
        System.setErr(new PrintStream(log, true, UTF_8));
    }

    @AfterEach
    void releaseLog() {
        System.setErr(standardError);
    }

    private static Subtasks interval() throws Exception {
        return new Subtasks(
                () -> new IntervalJoinOperator<>(Subtasks.step(JoinType.INNER), 0, 10, 10, BufferSize.of(64 << 20)),
                false);
    }

    @ParameterizedTest
    @CsvSource({"2, 9, true", "2, 2, false", "1, 9, false"})
    void aKeyWithMostOfASubtasksRowsIsNamedWhereThereAreOtherSubtasks(int parallelism, int tenths, boolean named)
            throws Exception {
        try (Subtasks join = interval().restart(parallelism)) {
            for (int id = 0; id < 220_000; id++) {
                join.left(new Event(id, id % 10 < tenths ? "unknown" : "user " + id, id));
            }
        }
        assertThat(log.toString(UTF_8).lines().filter(line -> line.contains("of this subtask's rows")))
                .hasSize(named ? 1 : 0)
                .allMatch(line -> line.matches(".*test: the key 'unknown' has about 9\\d% .*"));
    }

    @Test
    void aRowWithVeryManyCandidatesNamesItsKeyOnceAndOnOneLine() throws Exception {
        try (Subtasks join = interval()) {
            for (int id = 1; id < 10_000; id++) {
                join.right(new Event(id, "two\nlines", 5));
            }
            join.left(new Event(0, "two\nlines", 0));
            assertThat(log.toString(UTF_8)).doesNotContain("compared");

            join.right(new Event(0, "two\nlines", 5));
            join.left(new Event(1, "two\nlines", 0)).left(new Event(2, "two\nlines", 0));
        }
        assertThat(log.toString(UTF_8))
                .containsOnlyOnce("test: one row of the key 'two\\nlines' was compared with 10000 rows.");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWindowWithVeryManyPairsNamesItsKey(boolean inCells) throws Exception {
        BufferSize buffer = BufferSize.of(64 << 20);
        Windows windows = Windows.tumbling(Duration.ofSeconds(1), Duration.ZERO);
        try (Subtasks join = new Subtasks(
                () -> inCells
                        ? new WindowJoinOperator<>(Subtasks.step(JoinType.INNER), windows, buffer)
                        : new TumblingJoinOperator<>(Subtasks.step(JoinType.INNER), windows, buffer),
                false)) {
            // Ids that add up to a multiple of seven do not match, so nothing is emitted.
            for (int time = 0; time < 1_000; time++) {
                join.left(new Event(0, "busy", time)).right(new Event(7, "busy", time));
            }
            join.left(new Event(0, "quiet", 0)).right(new Event(7, "quiet", 0)).watermark(Long.MAX_VALUE);
        }
        assertThat(log.toString(UTF_8))
                .containsOnlyOnce(
                        "test: in one window, the key 'busy' has at least 1000 left rows to compare with 1000 right rows.")
                .doesNotContain("quiet");
    }
}
