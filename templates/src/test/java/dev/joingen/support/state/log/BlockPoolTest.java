package dev.joingen.support.state.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.apache.flink.streaming.api.operators.StreamMap;
import org.apache.flink.streaming.util.OneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.Test;

@SuppressWarnings("try")
class BlockPoolTest {
    private static final int BUDGET = 1 << 14;

    @Test
    void theOldestRowsLeaveTheHeapToAnIndexAndStayWhole() throws Exception {
        try (var harness = new OneInputStreamOperatorTestHarness<String, String>(new StreamMap<>(row -> row))) {
            harness.open();
            try (BlockPool blocks = BlockPool.of(harness.getOperator(), BUDGET)) {
                PagedBytes rows = blocks.newPagesForRows();
                rows.extendTo(BUDGET);
                addressesBelow(BUDGET).forEach(at -> rows.putLong(at, at));
                PagedBytes index = blocks.newPagesForIndex();

                index.extendTo(BUDGET / 4);
                assertThat(addressesBelow(BUDGET)).allMatch(at -> rows.isOnHeap(at) == (at >= BUDGET / 4));

                index.extendTo(2 * BUDGET);
                addressesBelow(2 * BUDGET).forEach(at -> index.putLong(at, -1));
                assertThat(addressesBelow(2 * BUDGET)).allMatch(at -> index.isOnHeap(at) == (at < BUDGET));
                assertThat(addressesBelow(BUDGET)).allMatch(at -> rows.getLong(at) == at);
            }
        }
    }

    private static LongStream addressesBelow(long end) {
        return LongStream.iterate(0, at -> at < end, at -> at + Long.BYTES);
    }
}
