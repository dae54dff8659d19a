package dev.joingen.support.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Event;
import dev.joingen.support.operator.interval.NearestMatchOperator;
import dev.joingen.support.operator.interval.SingleMatchOperator;
import dev.joingen.support.operator.temporal.TemporalJoinOperator;
import dev.joingen.support.state.BufferSize;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The joins that take their rows in time order, on busy keys with many ties, and with logs so small that they often start over. */
class TimelineTest {
    /** The first two have one hash. */
    private static final List<String> KEYS = List.of("Aa", "BB", "c", "d", "e");

    private static final Subtasks.Logic LOGIC = new Subtasks.Logic();

    private final List<Event> lefts = new ArrayList<>();
    private final List<Event> rights = new ArrayList<>();

    static IntStream seeds() {
        return IntStream.range(0, 27 * Integer.getInteger("joingen.seeds", 1));
    }

    private static BufferSize buffer(int seed) {
        return BufferSize.of(List.of(1, 5_000, 100_000).get(seed / 3 % 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aLeftRowPicksWhatItsMatchSays(int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        Match match = List.of(Match.FIRST, Match.LAST, Match.ONCE).get(seed % 3);
        JoinType type = match == Match.ONCE ? JoinType.FULL : JoinType.LEFT;
        long from = random.nextInt(60) - 40L;
        long to = from + random.nextInt(50);
        long holdBack = Math.max(0, to) + Math.max(0, -from);

        try (Subtasks join = new Subtasks(
                () -> new SingleMatchOperator<>(Subtasks.step(type, match), from, to, holdBack, buffer(seed)),
                seed % 7 == 0)) {
            feed(join, random);

            assertThat(sorted(join.results())).isEqualTo(sorted(picks(match, from, to)));
            assertThat(join.stateSize()).isZero();
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aLeftRowPicksItsNearestMatch(int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        long from = random.nextInt(30) - 20L;
        long to = from + random.nextInt(25);
        long holdBack = Math.max(0, to) + Math.max(0, -from);
        try (Subtasks join = new Subtasks(
                () -> new NearestMatchOperator<>(
                        Subtasks.step(JoinType.LEFT, Match.NEAREST), from, to, holdBack, buffer(seed)),
                seed % 7 == 0)) {
            feed(join, random);
            assertThat(sorted(join.results())).isEqualTo(sorted(picks(Match.NEAREST, from, to)));
            assertThat(join.stateSize()).isZero();
        }
    }

    private List<String> picks(Match match, long from, long to) {
        List<String> rows = new ArrayList<>();
        Set<Event> taken = new HashSet<>();
        if (match == Match.LAST) {
            Collections.reverse(rights);
        }
        for (Event left : lefts) {
            Optional<Event> pick = rights.stream()
                    .filter(right -> right.time() >= left.time() + from && right.time() <= left.time() + to)
                    .filter(right -> right.key().equals(left.key()) && LOGIC.matches(left.key(), left, right))
                    .filter(right -> match != Match.ONCE || !taken.contains(right))
                    .min(Comparator.comparingLong(
                            right -> match == Match.NEAREST ? Math.abs(right.time() - left.time()) : 0));
            pick.ifPresent(taken::add);
            rows.add(LOGIC.result(left.key(), left, pick.orElse(null), 0, 0));
        }
        if (match == Match.ONCE) {
            rights.stream().filter(right -> !taken.contains(right)).forEach(right -> rows.add("-" + right.id()));
        }
        return rows;
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aLeftRowGetsTheVersionOfItsTime(int seed) throws Exception {
        Duration maxAge = Duration.ofMillis(List.of(1, 6, 5_000).get(seed % 3));

        try (Subtasks join = new Subtasks(
                () -> new TemporalJoinOperator<>(Subtasks.step(JoinType.LEFT), maxAge, buffer(seed)), seed % 7 == 0)) {
            feed(join, new Random(seed * 7919L));

            assertThat(sorted(join.results()))
                    .isEqualTo(sorted(lefts.stream()
                            .map(left -> LOGIC.result(left.key(), left, version(left, maxAge), 0, 0))
                            .toList()));
            assertThat(join.stateSize()).isZero();
        }
    }

    private Event version(Event left, Duration maxAge) {
        return rights.stream()
                .filter(right -> right.key().equals(left.key()) && right.time() <= left.time())
                .reduce((older, newer) -> newer)
                .filter(right -> left.time() - right.time() <= maxAge.toMillis())
                .filter(right -> LOGIC.matches(left.key(), left, right))
                .orElse(null);
    }

    /** Runs the join to its end, and leaves each input's rows in the order of their times, and then of their arrival. */
    private void feed(Subtasks join, Random random) throws Exception {
        int rowsForAWatermark = List.of(3, 30, 400).get(random.nextInt(3));
        for (int id = 1; id <= 1_500; id++) {
            long now = id / 4;
            long time = now + random.nextInt(random.nextInt(30) == 0 ? 300 : 8);
            Event row = new Event(id, KEYS.get(random.nextInt(KEYS.size())), time);
            boolean left = random.nextBoolean();
            (left ? lefts : rights).add(row);
            Subtasks unused = left ? join.left(row) : join.right(row);
            if (random.nextInt(rowsForAWatermark) == 0) {
                unused = random.nextInt(4) == 0 ? join.watermarkOfFirstSubtask(now - 1) : join.watermark(now - 1);
            }
            if (random.nextInt(50) == 0) {
                join.checkpoint();
            } else if (random.nextInt(300) == 0) {
                join.restart(1 + random.nextInt(3));
            }
        }
        join.watermark(10_000);
        lefts.sort(Comparator.comparingLong(Event::time));
        rights.sort(Comparator.comparingLong(Event::time));
    }

    private static List<String> sorted(List<String> rows) {
        return rows.stream().sorted().toList();
    }
}
