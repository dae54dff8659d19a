package dev.joingen.support.operator.unbounded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Change;
import dev.joingen.support.Event;
import dev.joingen.support.operator.JoinLogic;
import dev.joingen.support.operator.JoinType;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.state.BufferSize;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.util.KeyedTwoInputStreamOperatorTestHarness;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random arrivals, expiries and restarts, against two plain lists. */
class OnceJoinOperatorTest {
    private static final long TTL = 300;

    private KeyedTwoInputStreamOperatorTestHarness<String, Delta<String, Event>, Delta<String, Event>, Change<String>>
            harness;

    /** A row whose id divides by 10 matches nothing, and so stays at the front of its queue. */
    private record Logic() implements JoinLogic<String, Event, Event, String> {
        @Override
        public boolean matches(String key, Event left, Event right) {
            return left.id() % 10 != 0 && right.id() % 10 != 0 && (left.id() + right.id()) % 3 != 0;
        }

        @Override
        public String result(String key, Event left, Event right, long start, long end) {
            return left.id() + "/" + right.id();
        }
    }

    private void open(int seed, @Nullable OperatorSubtaskState state) throws Exception {
        RetentionPolicy keep =
                new RetentionPolicy(RetentionPolicy.Layout.COUNTED, seed % 2 == 0 ? null : Duration.ofMillis(TTL));
        harness = new KeyedTwoInputStreamOperatorTestHarness<>(
                new OnceJoinOperator<>(
                        new Step<>(
                                "test",
                                JoinType.INNER,
                                new Event.Side("a"),
                                new Event.Side("b"),
                                new Logic(),
                                Types.STRING,
                                Types.STRING),
                        keep,
                        keep,
                        BufferSize.of(List.of(1, 5_000, 1 << 20).get(seed % 3))),
                new Delta.Route<>(),
                new Delta.Route<>(),
                Types.STRING);
        harness.setup(Change.serializer(StringSerializer.INSTANCE));
        harness.initializeState(state);
        harness.open();
    }

    @AfterEach
    void close() throws Exception {
        harness.close();
    }

    static IntStream seeds() {
        return IntStream.range(0, 6 * Integer.getInteger("joingen.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachRowTakesTheOldestMatchThatWaits(int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        Logic logic = new Logic();
        List<Event> lefts = new ArrayList<>();
        List<Event> rights = new ArrayList<>();
        open(seed, null);
        long now = 1;
        for (int id = 1; id <= 3_000; id++) {
            now += random.nextInt(200) == 0 ? 2 * TTL : random.nextInt(3);
            if (random.nextInt(200) == 0) {
                OperatorSubtaskState state = harness.snapshot(id, 0);
                harness.close();
                open(seed, state);
            }
            harness.setProcessingTime(now);
            long expiredThrough = seed % 2 == 0 ? 0 : now - TTL;
            Event row = new Event(id, "k" + random.nextInt(3), now);
            boolean isLeft = random.nextInt(10) < (id / 200 % 2 == 0 ? 7 : 3);
            Optional<Event> partner = (isLeft ? rights : lefts)
                    .stream()
                            .filter(other -> other.key().equals(row.key())
                                    && other.time() > expiredThrough
                                    && logic.matches("", row, other))
                            .findFirst();
            partner.ifPresentOrElse((isLeft ? rights : lefts)::remove, () -> (isLeft ? lefts : rights).add(row));

            Delta<String, Event> delta = new Delta<>(row.key(), "", null, row);
            if (isLeft) {
                harness.processElement1(delta, 0);
            } else {
                harness.processElement2(delta, 0);
            }

            assertThat(harness.extractOutputValues())
                    .map(Change::row)
                    .isEqualTo(
                            partner
                                    .map(other -> isLeft ? row.id() + "/" + other.id() : other.id() + "/" + row.id())
                                    .stream()
                                    .toList());
            harness.getOutput().clear();
        }
    }
}
