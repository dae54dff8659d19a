package dev.joingen.support.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Event;
import dev.joingen.support.operator.interval.IntervalJoinOperator;
import dev.joingen.support.state.BufferSize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An interval join's logs, with so little heap that they spill, save, move and index their rows all the time. */
class RowLogTest {
    /** The first two have one hash, and the last is longer than a block. */
    private static final List<String> KEYS = List.of("Aa", "BB", "c", "d", "e", "f", "long".repeat(100));

    private static Subtasks join(long width, long buffer, boolean rocksDb) throws Exception {
        return new Subtasks(
                () -> new IntervalJoinOperator<>(Subtasks.step(JoinType.FULL), 0, width, width, BufferSize.of(buffer)),
                rocksDb);
    }

    static IntStream seeds() {
        return IntStream.range(0, 12 * Integer.getInteger("joingen.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rowsFarAheadAndRestartsChangeNoResult(int seed) throws Exception {
        Random random = new Random(seed);
        int width = List.of(3, 40, 400).get(seed % 3);
        Map<Boolean, List<Event>> sides = Map.of(true, new ArrayList<>(), false, new ArrayList<>());
        try (Subtasks join = join(width, List.of(1, 5_000, 100_000).get(seed / 3 % 3), seed % 4 == 0)) {
            for (int id = 1; id <= 3_000; id++) {
                String key = KEYS.get(random.nextInt(KEYS.size())) + random.nextInt(1 + width / 4);
                Event row = new Event(id, key, id + random.nextInt(random.nextInt(40) == 0 ? 3_000 : 20));
                boolean left = random.nextBoolean();
                sides.get(left).add(row);
                Subtasks unused = left ? join.left(row) : join.right(row);
                if (random.nextInt(10) == 0) {
                    join.watermark(id);
                }
                if (random.nextInt(50) == 0) {
                    join.checkpoint();
                } else if (random.nextInt(400) == 0) {
                    join.restart(1 + random.nextInt(3)).restart(1 + random.nextInt(3));
                }
            }
            assertThat(join.watermark(10_000).results().stream().sorted().toList())
                    .isEqualTo(fullJoin(sides.get(true), sides.get(false), width));
            assertThat(join.stateSize()).isZero();
        }
    }

    private static List<String> fullJoin(List<Event> lefts, List<Event> rights, int width) {
        Subtasks.Logic logic = new Subtasks.Logic();
        List<String> rows = new ArrayList<>();
        Map<Integer, String> unmatched = new HashMap<>();
        lefts.forEach(left -> unmatched.put(left.id(), left.id() + "-"));
        rights.forEach(right -> unmatched.put(right.id(), "-" + right.id()));
        for (Event left : lefts) {
            for (Event right : rights) {
                long apart = right.time() - left.time();
                if (apart >= 0
                        && apart <= width
                        && left.key().equals(right.key())
                        && logic.matches(left.key(), left, right)) {
                    rows.add(left.id() + "-" + right.id());
                    unmatched.remove(left.id());
                    unmatched.remove(right.id());
                }
            }
        }
        rows.addAll(unmatched.values());
        return rows.stream().sorted().toList();
    }

    @Test
    void aRowFarAheadDoesNotKeepThoseAfterIt() throws Exception {
        try (Subtasks join = join(5, 5_000, false)) {
            join.left(new Event(1, "k", 1_000_000));
            for (int id = 2; id < 5_000; id++) {
                join.left(new Event(id, "k", id)).watermark(id);
                if (id % 10 == 0) {
                    join.checkpoint();
                }
            }
            assertThat(join.stateSize())
                    .as("of five hundred checkpoints' pages")
                    .isLessThan(20);
            assertThat(join.restart(2).right(new Event(5_000, "k", 1_000_001)).results())
                    .containsOnlyOnce("1-5000");
        }
    }

    @Test
    void aCheckpointDoesNotKeepAPageForTheSakeOfItsLastRows() throws Exception {
        try (Subtasks join = join(5, 10_000_000, false)) {
            for (int id = 1; id <= 2_000; id++) {
                join.left(new Event(id, "k", id));
            }
            long whole = join.checkpoint().getManagedKeyedState().getStateSize();
            long rest =
                    join.watermark(1_990).checkpoint().getManagedKeyedState().getStateSize();

            assertThat(whole - rest)
                    .as("at least the times of the rows that have expired")
                    .isGreaterThan(1_980 * 8);
            assertThat(join.restart(2).watermark(3_000).results())
                    .hasSize(2_000)
                    .doesNotHaveDuplicates();
        }
    }

    /** With an interval that ends before its left row, rows expire ahead of the watermark. The wider one needs rows of those times again. */
    @Test
    void aSavepointSurvivesAWiderIntervalAndThenANarrowerOne() throws Exception {
        AtomicLong to = new AtomicLong(-50);
        try (Subtasks join = new Subtasks(
                () -> new IntervalJoinOperator<>(
                        Subtasks.step(JoinType.LEFT), -100, to.get(), 100, BufferSize.of(64 << 20)),
                false)) {
            join.left(new Event(1, "k", 120)).left(new Event(2, "k", 400)).checkpoint();
            assertThat(join.watermark(100).results()).containsExactly("1-");

            to.set(30);
            join.restart(2).left(new Event(3, "k", 110)).restart(1).right(new Event(10, "k", 130));
            assertThat(join.results()).containsExactly("1-", "3-10");

            to.set(-10);
            join.restart(1).right(new Event(11, "k", 395)).right(new Event(13, "k", 390));
            assertThat(join.watermark(1_000).results()).containsExactly("1-", "3-10", "2-13");
            assertThat(join.stateSize()).isZero();
        }
    }

    /** One subtask has seen a watermark that the other has not, so after a rescale no one time says which rows are settled. */
    @Test
    void eachKeyGroupKnowsHowFarItsRowsHaveExpired() throws Exception {
        try (Subtasks join = join(5, 100_000, false).restart(2)) {
            for (int id = 1; id <= 20; id++) {
                join.left(new Event(id, "k" + id, 10)).left(new Event(100 + id, "k" + id, 100));
            }
            join.checkpoint();
            assertThat(join.watermarkOfFirstSubtask(50).results()).hasSizeBetween(1, 19);
            assertThat(join.restart(1).restart(1).watermark(60).results())
                    .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, 20)
                            .mapToObj(id -> id + "-")
                            .toList());
        }
    }
}
