package dev.joingen.support.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Event;
import dev.joingen.support.operator.interval.IntervalJoinOperator;
import dev.joingen.support.operator.temporal.TemporalJoinOperator;
import dev.joingen.support.operator.window.SessionJoinOperator;
import dev.joingen.support.operator.window.TumblingJoinOperator;
import dev.joingen.support.operator.window.WindowJoinOperator;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Watermarks;
import dev.joingen.support.time.Windows;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.apache.flink.util.function.ThrowingConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When rows come out, which are late, and what is left in state. */
class OperatorTest {
    private static final Windows TUMBLING = Windows.tumbling(Duration.ofMillis(10), Duration.ZERO);

    private static Subtasks tumbling(JoinType type) throws Exception {
        return new Subtasks(
                () -> new TumblingJoinOperator<>(Subtasks.step(type), TUMBLING, BufferSize.of(64 << 20)), false);
    }

    private static Subtasks interval(JoinType type, long from, long to) throws Exception {
        return new Subtasks(
                () -> new IntervalJoinOperator<>(
                        Subtasks.step(type), from, to, Math.max(0, Math.max(to, -from)), BufferSize.of(64 << 20)),
                false);
    }

    private static Subtasks sessions(long gap) throws Exception {
        return new Subtasks(
                () -> new SessionJoinOperator<>(Subtasks.step(JoinType.FULL), gap, false, BufferSize.of(64 << 20)),
                false);
    }

    private static Subtasks temporal(Duration maxAge) throws Exception {
        return new Subtasks(
                () -> new TemporalJoinOperator<>(Subtasks.step(JoinType.LEFT), maxAge, BufferSize.of(64 << 20)), false);
    }

    private static Event row(int id, long time) {
        return new Event(id, "k", time);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWindowComesOutWhenBothWatermarksReachItsLastMillisecond(boolean leftFirst) throws Exception {
        try (Subtasks join = tumbling(JoinType.FULL)) {
            if (leftFirst) {
                join.left(row(1, 0)).right(row(2, 9));
            } else {
                join.right(row(2, 9)).left(row(1, 0));
            }
            assertThat(join.right(row(3, 10)).leftWatermark(9).rightWatermark(8).results())
                    .isEmpty();
            assertThat(join.rightWatermark(9).results()).containsExactly("1-2@0..10");
            assertThat(join.watermark(19).results()).containsExactly("1-2@0..10", "-3@10..20");
            assertThat(join.stateSize()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anIntervalPairComesOutAtOnceAndAnUnmatchedRowWhenNoPartnerCanCome(boolean leftFirst) throws Exception {
        try (Subtasks join = interval(JoinType.LEFT, 0, 15)) {
            if (leftFirst) {
                join.left(row(1, 100)).right(row(2, 115));
            } else {
                join.right(row(2, 115)).left(row(1, 100));
            }
            assertThat(join.left(row(3, 99)).watermark(113).results()).containsExactly("1-2");
            assertThat(join.watermark(114).results()).containsExactly("1-2", "3-");
            assertThat(join.outputWatermark()).isEqualTo(99);
            assertThat(join.watermark(115).stateSize()).isZero();
        }
    }

    @Test
    void sessionsThatJustTouchAreOne() throws Exception {
        try (Subtasks join = sessions(5)) {
            assertThat(join.left(row(1, 0))
                            .watermark(4)
                            .right(row(2, 5))
                            .watermark(9)
                            .results())
                    .isEmpty();
            assertThat(join.left(row(3, 11)).watermark(10).results()).containsExactly("1-2@0..10");
            assertThat(join.watermark(16).stateSize()).isZero();
        }
    }

    @Test
    void aRowIsLateByItsOwnInputsWatermark() throws Exception {
        try (Subtasks join = tumbling(JoinType.INNER)) {
            join.leftWatermark(9)
                    .left(row(1, 9))
                    .right(row(2, 9))
                    .left(row(3, 10))
                    .left(new Event(4, null, 0));
            assertThat(join.late()).containsExactly(1, 4);
        }
    }

    @Test
    void watermarksSurviveARestoreAndARescale() throws Exception {
        try (Subtasks join = interval(JoinType.INNER, 0, 5)) {
            join.leftWatermark(50)
                    .restart(1)
                    .left(row(1, 50))
                    .restart(3)
                    .left(row(2, 50))
                    .left(row(3, 51));
            assertThat(join.late()).containsExactly(1, 2);
        }
    }

    @Test
    void timeGoesOnWithoutAnIdleInputWhoseRowsAreThenLate() throws Exception {
        try (Subtasks join = tumbling(JoinType.LEFT)) {
            join.left(row(1, 0)).rightStatus(WatermarkStatus.IDLE).leftWatermark(9);
            assertThat(join.results()).containsExactly("1-@0..10");
            assertThat(join.rightStatus(WatermarkStatus.ACTIVE).right(row(2, 5)).late())
                    .containsExactly(2);
        }
    }

    @Test
    void aFinishedInputDoesNotCarryTimePastAnIdleOne() throws Exception {
        try (Subtasks join = tumbling(JoinType.LEFT)) {
            join.left(row(1, 0)).rightStatus(WatermarkStatus.IDLE).leftWatermark(Long.MAX_VALUE);
            assertThat(join.results()).isEmpty();
            join.rightStatus(WatermarkStatus.ACTIVE).right(row(2, 5)).rightWatermark(9);
            assertThat(join.results()).containsExactly("1-2@0..10");
        }
    }

    @Test
    void bufferedRowsReachTheBackendOnlyInACheckpointsSnapshot() throws Exception {
        try (Subtasks join = new Subtasks(
                () -> new WindowJoinOperator<>(Subtasks.step(JoinType.INNER), TUMBLING, BufferSize.of(64 << 20)),
                false)) {
            assertThat(join.left(row(1, 0)).right(row(2, 1)).backendSize()).isZero();
            assertThat(join.stateSize()).isPositive();
        }
    }

    @Test
    void aLeftRowWaitsForAQuietRightSideAndGetsTheVersionOfItsTime() throws Exception {
        try (Subtasks join = temporal(null)) {
            join.right(row(1, 0))
                    .left(row(10, 20))
                    .left(row(11, 30))
                    .left(row(12, 40))
                    .leftWatermark(100);
            assertThat(join.results()).isEmpty();
            join.right(row(2, 20))
                    .restart(2)
                    .right(row(3, 20))
                    .right(row(-1, 35))
                    .rightWatermark(40);
            assertThat(join.results()).containsExactly("10-3", "11-", "12-");
        }
    }

    @Test
    void aLateVersionIsReportedAndStillUsed() throws Exception {
        try (Subtasks join = temporal(null)) {
            join.right(row(1, 0))
                    .watermark(50)
                    .right(row(2, 40))
                    .left(row(10, 60))
                    .watermark(60);
            assertThat(join.late()).containsExactly(2);
            assertThat(join.results()).containsExactly("10-2");
        }
    }

    @Test
    void oldVersionsAreDroppedAsTheWatermarkPasses() throws Exception {
        try (Subtasks join = temporal(Duration.ofMillis(10))) {
            join.right(row(1, 0)).watermark(0);
            long early = join.checkpoint().getStateSize();
            for (int time = 1; time < 500; time++) {
                join.right(row(1, time)).left(row(2, time)).watermark(time);
            }
            assertThat(join.checkpoint().getStateSize()).isLessThan(early + 100);
            assertThat(join.left(row(3, 509)).left(row(4, 510)).watermark(510).results())
                    .endsWith("3-1", "4-");
            assertThat(join.stateSize()).isZero();
        }
    }

    @Test
    void beforeATimedStepTheWatermarkStaysBehindEveryOpenSession() throws Exception {
        try (Subtasks join = new Subtasks(
                () -> new SessionJoinOperator<>(Subtasks.step(JoinType.LEFT), 5, true, BufferSize.of(64 << 20)),
                false)) {
            for (int time = 100; time <= 200; time += 4) {
                join.left(row(time, time)).watermark(time - 1);
            }
            assertThat(join.restart(1).watermark(204).outputWatermark()).isEqualTo(99);
            assertThat(join.watermark(205).outputWatermark()).isEqualTo(200);
        }
    }

    private static String logOf(ThrowingConsumer<Subtasks, Exception> work) throws Exception {
        PrintStream before = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try (Subtasks join = tumbling(JoinType.INNER)) {
            work.accept(join);
        } finally {
            System.setErr(before);
        }
        return log.toString(UTF_8);
    }

    @Test
    void theLogNamesAnInputThatHasRowsButNoWatermark() throws Exception {
        assertThat(logOf(join ->
                        join.left(row(1, 0)).right(row(2, 0)).leftWatermark(0).after(Duration.ofSeconds(30))))
                .contains("Rows of b have come for 30 s, but no watermark")
                .doesNotContain("Rows of a");
    }

    @Test
    void theLogNamesOnceTheInputThatHoldsTimeBack() throws Exception {
        Duration minute = Duration.ofMinutes(1);
        assertThat(logOf(join -> join.watermark(0)
                        .after(minute)
                        .leftWatermark(5)
                        .after(minute)
                        .leftWatermark(6)
                        .after(minute)))
                .containsOnlyOnce("It waits for b, whose watermark is 1970-01-01T00:00:00Z")
                .contains("time.idle");
        assertThat(logOf(join -> join.watermark(0)
                        .after(minute)
                        .after(minute)
                        .watermark(5)
                        .after(minute)))
                .isEmpty();
        assertThat(logOf(join -> join.watermark(Watermarks.HELD_BACK)
                        .after(minute)
                        .leftWatermark(Long.MAX_VALUE)
                        .after(minute)))
                .isEmpty();
    }

    @Test
    void aNullKeyIsEmittedAndNeverStored() throws Exception {
        try (Subtasks join = interval(JoinType.FULL, -5, 5)) {
            join.left(new Event(1, null, 0)).right(new Event(2, null, 0));
            assertThat(join.results()).containsExactly("1-", "-2");
            assertThat(join.stateSize()).isZero();
        }
    }
}
