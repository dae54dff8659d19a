package dev.joingen.support.operator.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RangeTreeTest {
    private record Range(
            int id, @Nullable Object start, @Nullable Object end) {}

    private static final TableRanges<Range, Range> OVERLAP = new TableRanges<>() {
        @Override
        public Object start(Range row) {
            return row.start();
        }

        @Override
        public Object end(Range row) {
            return row.end();
        }

        @Override
        public Object greatestStart(Range left) {
            return left.end();
        }

        @Override
        public Object leastEnd(Range left) {
            return left.start();
        }
    };

    private final RangeTree<Integer, Range, Range> tree = new RangeTree<>(OVERLAP);

    @Test
    void itFindsExactlyTheRangesThatOverlapWhileRowsComeAndGo() {
        Random random = new Random(1);
        List<Range> rows = new ArrayList<>();
        Map<Range, HeapTable.Entry> entries = new HashMap<>();
        for (int id = 0; id < 3_000; id++) {
            int start = random.nextInt(300);
            Range range = new Range(
                    id, start, random.nextInt(20) == 0 ? null : start + random.nextInt(id % 50 == 0 ? 200 : 6) - 1);
            assertThat(tree.find(0, range))
                    .containsExactlyInAnyOrderElementsOf(rows.stream()
                            .filter(row -> row.end() != null
                                    && range.end() != null
                                    && (int) row.start() <= (int) range.end()
                                    && (int) row.end() >= start)
                            .toList());
            if (!rows.isEmpty() && random.nextInt(5) < 2) {
                entries.remove(rows.remove(random.nextInt(rows.size()))).remove();
            } else {
                rows.add(range);
                entries.put(range, tree.add(0, range));
            }
        }
    }

    /** A tree that took them as they come would be too deep for the stack. */
    @Test
    void rowsMayComeInOrder() {
        IntStream.range(0, 200_000).forEach(id -> tree.add(0, new Range(id, 10L * id, 10L * id + 9)));

        assertThat(tree.find(0, new Range(0, 1_234_567L, 1_234_567L)))
                .map(Range::id)
                .containsExactly(123_456);
    }

    @Test
    void theTwoZerosAreEqual() {
        tree.add(0, new Range(1, 0.0, 0.0));

        assertThat(tree.find(0, new Range(0, -0.0, -0.0))).hasSize(1);
    }

    @Test
    void textGoesByCodePoint() {
        tree.add(0, new Range(1, "a", "\uD83D\uDE00"));

        assertThat(tree.find(0, new Range(0, "\uFFFD", "\uFFFD"))).hasSize(1);
    }
}
