package dev.joingen.support.operator.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Change;
import dev.joingen.support.Event;
import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.top.Ranking;
import dev.joingen.support.operator.top.TopRows;
import dev.joingen.support.state.BufferSize;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.storage.JobManagerCheckpointStorage;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The first rows of a group that is far larger than the buffer, against a sorted map. */
@SuppressWarnings("try")
class LargeGroupsTest {
    private static final int LIMIT = 3;

    private static final class Lowest extends TopRows<Event, String, Integer> {
        private static final long serialVersionUID = 1L;

        Lowest() {
            super(LIMIT, true, Event.SERIALIZER);
        }

        @Override
        protected Comparator<Event> order() {
            return Comparator.comparingInt(Event::id);
        }

        @Override
        protected Integer result(Event row, long place, long windowStart, long windowEnd) {
            return row.id();
        }

        @Override
        public String key(Event row) {
            return row.key();
        }

        @Override
        public TypeInformation<String> keyType() {
            return Types.STRING;
        }

        @Override
        public TypeInformation<Integer> resultType() {
            return Types.INT;
        }
    }

    private final Lowest fold = new Lowest();
    private final NavigableSet<Integer> live = new TreeSet<>();
    private final NavigableSet<Integer> shown = new TreeSet<>();
    private KeyedOneInputStreamOperatorTestHarness<String, Keyed<String, Partial<Ranking<Event>>>, Change<Integer>>
            harness;

    private void open(@Nullable OperatorSubtaskState saved) throws Exception {
        harness = new KeyedOneInputStreamOperatorTestHarness<>(
                new ChangelogGroupOperator<>("top", fold, null, BufferSize.of(200_000)), Keyed::key, Types.STRING);
        harness.setCheckpointStorage(new JobManagerCheckpointStorage(64 << 20));
        harness.setup(Change.serializer(IntSerializer.INSTANCE));
        if (saved != null) {
            harness.initializeState(saved);
        }
        harness.open();
    }

    /** Adds the row, or takes it back if it is there. */
    private void toggle(int id) throws Exception {
        Ranking<Event> change = fold.create();
        boolean adds = live.add(id) || !live.remove(id);
        fold.add(change, new Event(id, "k", 0), adds ? 1 : -1);
        harness.processElement(new Keyed<>("k", new Partial<>(0, 0, 0, change)), 0);
        for (Change<Integer> result : harness.extractOutputValues()) {
            assertThat(result.adds() ? shown.add(result.row()) : shown.remove(result.row()))
                    .isTrue();
        }
        harness.getOutput().clear();
        assertThat(List.copyOf(shown)).isEqualTo(live.stream().limit(LIMIT).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"ascending", "descending", "random"})
    void everyResultIsRightAndAnEmptiedGroupLeavesNoState(String order) throws Exception {
        Random random = new Random(5);
        open(null);
        for (int i = 1; i <= 45_000; i++) {
            toggle(order.equals("random") ? random.nextInt(200_000) : order.equals("ascending") ? i : -i);
            if (i % 10 == 0) {
                toggle(live.first());
            }
            if (i % 20_000 == 0) {
                OperatorSubtaskState saved = harness.snapshot(i, 0);
                harness.close();
                open(saved);
            }
        }
        while (!live.isEmpty()) {
            toggle(
                    random.nextBoolean()
                            ? live.first()
                            : live.ceiling(live.first() + random.nextInt(live.last() - live.first() + 1)));
        }
        harness.snapshot(100_000, 0);
        assertThat(harness.numKeyedStateEntries()).isZero();
        harness.close();
    }
}
