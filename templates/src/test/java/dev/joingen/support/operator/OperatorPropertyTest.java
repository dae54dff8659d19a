package dev.joingen.support.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Event;
import dev.joingen.support.operator.interval.IntervalJoinOperator;
import dev.joingen.support.operator.timed.TimedJoinOperator;
import dev.joingen.support.operator.window.SessionJoinOperator;
import dev.joingen.support.operator.window.TumblingJoinOperator;
import dev.joingen.support.operator.window.WindowJoinOperator;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.time.Windows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Random rows, watermarks, checkpoints, restarts and buffer sizes, against the definitions of the bounds. */
class OperatorPropertyTest {
    private static final int ROWS = 250;

    private enum Kind {
        TUMBLING,
        SLIDING,
        CUMULATIVE,
        SESSION,
        INTERVAL
    }

    static Stream<Arguments> cases() {
        return IntStream.range(0, Integer.getInteger("joingen.seeds", 1) * 120)
                .mapToObj(seed -> Arguments.of(
                        List.of(Kind.values()).get(seed % 5),
                        List.of(JoinType.values()).get(seed / 5 % 6),
                        seed));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theResultIsTheJoinOfTheRowsThatAreNotLate(Kind kind, JoinType type, int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        Model model = new Model(kind, type, 1 + random.nextInt(9), 1 + random.nextInt(20), random.nextInt(30) - 20);
        BufferSize buffer = BufferSize.of(List.of(1, 4_000, 1_000_000).get(random.nextInt(3)));
        List<Integer> late = new ArrayList<>();
        long[] watermarks = {Long.MIN_VALUE, Long.MIN_VALUE};
        try (Subtasks join = new Subtasks(() -> model.operator(buffer), seed % 7 == 0)) {
            for (int id = 1; id <= ROWS; id++) {
                int side = random.nextInt(2);
                long now = 2L * id - 200;
                Event row = new Event(
                        id, random.nextInt(12) == 0 ? null : "k" + random.nextInt(4), now - random.nextInt(25));
                if (model.due(row.time()) <= watermarks[side]) {
                    late.add(id);
                } else {
                    (side == 0 ? model.lefts : model.rights).add(row);
                }
                Subtasks unused = side == 0 ? join.left(row) : join.right(row);
                if (random.nextInt(4) == 0) {
                    watermarks[side] = Math.max(watermarks[side], now - 10 - random.nextInt(30));
                    unused = side == 0 ? join.leftWatermark(watermarks[0]) : join.rightWatermark(watermarks[1]);
                }
                if (random.nextInt(20) == 0) {
                    join.checkpoint();
                } else if (random.nextInt(80) == 0) {
                    join.restart(1 + random.nextInt(3));
                }
            }
            assertThat(join.watermark(10_000).results()).containsExactlyInAnyOrderElementsOf(model.expected());
            assertThat(join.late()).containsExactlyInAnyOrderElementsOf(late);
            assertThat(join.stateSize()).isZero();
        }
    }

    /** A bound with the lengths {@code a} and {@code b}, and the offset {@code c}, joined by brute force. */
    private static final class Model {
        private final Kind kind;
        private final JoinType type;
        private final int a;
        private final int b;
        private final int c;
        private final List<Event> lefts = new ArrayList<>();
        private final List<Event> rights = new ArrayList<>();
        private final List<long[]> windows = new ArrayList<>();

        Model(Kind kind, JoinType type, int a, int b, int c) {
            this.kind = kind;
            this.type = type;
            this.a = a;
            this.b = b;
            this.c = c;
            for (long i = -400; i < 400; i++) {
                switch (kind) {
                    case TUMBLING -> windows.add(new long[] {i * a + c, i * a + c + a});
                    case SLIDING -> windows.add(new long[] {i * a + c, i * a + c + a + b});
                    case CUMULATIVE -> windows.add(new long[] {Math.floorDiv(i, 4) * 4 * a + c, (i + 1) * a + c});
                    default -> {}
                }
            }
        }

        TimedJoinOperator<Event, Event, String, Event, Event, String> operator(BufferSize buffer) {
            Step<Event, Event, String, Event, Event, String> step = Subtasks.step(type);
            Duration unit = Duration.ofMillis(a);
            Duration offset = Duration.ofMillis(c);
            return switch (kind) {
                case TUMBLING -> new TumblingJoinOperator<>(step, Windows.tumbling(unit, offset), buffer);
                case SLIDING ->
                    new WindowJoinOperator<>(step, Windows.sliding(unit.plusMillis(b), unit, offset), buffer);
                case CUMULATIVE ->
                    new WindowJoinOperator<>(step, Windows.cumulative(unit.multipliedBy(4), unit, offset), buffer);
                case SESSION -> new SessionJoinOperator<>(step, a + 3, true, buffer);
                case INTERVAL ->
                    new IntervalJoinOperator<>(step, c, c + b - 1, Math.max(0, Math.max(c + b - 1, -c)), buffer);
            };
        }

        long due(long time) {
            return windows.stream()
                    .filter(w -> w[0] <= time && time < w[1])
                    .mapToLong(w -> w[1] - 1)
                    .min()
                    .orElse(time);
        }

        List<String> expected() {
            List<String> rows = new ArrayList<>();
            for (long[] window : windows) {
                join(row -> window[0] <= row.time() && row.time() < window[1], window[0], window[1], rows);
            }
            if (kind == Kind.INTERVAL) {
                join(row -> true, 0, 0, rows);
            }
            if (kind == Kind.SESSION) {
                Stream.concat(lefts.stream(), rights.stream())
                        .sorted(Comparator.comparingLong(Event::time))
                        .collect(Collectors.groupingBy(row -> row.key() == null ? "alone " + row.id() : row.key()))
                        .values()
                        .forEach(group -> sessions(group, rows));
            }
            return rows;
        }

        private void sessions(List<Event> group, List<String> rows) {
            int first = 0;
            for (int i = 0; i < group.size(); i++) {
                long end = group.get(i).time() + a + 3;
                if (i + 1 == group.size() || group.get(i + 1).time() > end) {
                    join(group.subList(first, i + 1)::contains, group.get(first).time(), end, rows);
                    first = i + 1;
                }
            }
        }

        private void join(Predicate<Event> within, long start, long end, List<String> rows) {
            Subtasks.Logic logic = new Subtasks.Logic();
            List<Event> these = lefts.stream().filter(within).toList();
            List<Event> those = rights.stream().filter(within).toList();
            for (Event left : these) {
                List<Event> partners =
                        those.stream().filter(right -> pairs(left, right)).toList();
                if (type != JoinType.SEMI && type != JoinType.ANTI) {
                    partners.forEach(right -> rows.add(logic.result("", left, right, start, end)));
                }
                if (partners.isEmpty()
                        ? Set.of(JoinType.LEFT, JoinType.FULL, JoinType.ANTI).contains(type)
                        : type == JoinType.SEMI) {
                    rows.add(logic.result("", left, null, start, end));
                }
            }
            for (Event right : type == JoinType.RIGHT || type == JoinType.FULL ? those : List.<Event>of()) {
                if (these.stream().noneMatch(left -> pairs(left, right))) {
                    rows.add(logic.result("", null, right, start, end));
                }
            }
        }

        private boolean pairs(Event left, Event right) {
            long distance = right.time() - left.time();
            return left.key() != null
                    && left.key().equals(right.key())
                    && new Subtasks.Logic().matches("", left, right)
                    && (kind != Kind.INTERVAL || (distance >= c && distance < c + b));
        }
    }
}
