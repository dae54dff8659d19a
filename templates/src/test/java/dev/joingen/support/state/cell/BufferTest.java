package dev.joingen.support.state.cell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BufferTest {
    private static final class Entry extends BufferEntry<Long> {
        Entry(long key, long bucket) {
            super(key, bucket);
        }
    }

    /** Keys that are multiples of 2^32 + 1 all have the hash code 0. */
    @ParameterizedTest
    @ValueSource(longs = {1, (1L << 32) + 1})
    void theBufferHoldsWhatAMapWould(long stride) {
        Random random = new Random(stride);
        Buffer<Long, Entry> buffer = new Buffer<>(700);
        Map<List<Long>, Entry> model = new HashMap<>();
        int evicted = 0;
        for (int step = 0; step < 50_000; step++) {
            long key = stride * random.nextInt(1 + step / 200);
            long bucket = random.nextLong(-3, 9);
            Entry entry = buffer.get(key, bucket);
            assertThat(entry).isSameAs(model.get(List.of(key, bucket)));
            if (entry == null) {
                entry = new Entry(key, bucket);
                buffer.add(entry, 1);
                model.put(List.of(key, bucket), entry);
            } else if (random.nextBoolean()) {
                buffer.remove(entry);
                model.remove(List.of(key, bucket));
            }
            for (Entry gone : buffer.overflows(0) ? buffer.evict(0) : List.<Entry>of()) {
                assertThat(model.remove(List.of(gone.key(), gone.bucket()))).isSameAs(gone);
                evicted++;
            }
            assertThat(buffer.bytes()).isEqualTo(model.size()).isLessThanOrEqualTo(700);
        }
        List<Entry> held = new ArrayList<>();
        buffer.forEach(held::add);
        assertThat(held).containsExactlyInAnyOrderElementsOf(model.values());
        assertThat(evicted).isGreaterThan(1_000);
    }

    @Test
    void theOldestGoFirstUnlessTheyAreInUse() {
        Buffer<Long, Entry> buffer = new Buffer<>(56);
        for (long key = 0; key < 57; key++) {
            buffer.add(new Entry(key, 0), 1);
        }
        assertThat(buffer.evict(0)).extracting(Entry::key).containsExactly(0L, 1L, 2L, 3L, 4L, 5L, 6L, 7L);
        assertThat(buffer.get(9L, 0)).isNotNull();
        assertThat(buffer.evict(3)).extracting(Entry::key).containsExactly(8L, 10L, 11L);
    }
}
