package dev.joingen.support.operator.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LookupCacheTest {
    private final AtomicLong nanos = new AtomicLong();

    @Test
    void theLeastRecentlyUsedRowsGoFirst() {
        LookupCache<String, Integer> cache = new LookupCache<>(new LookupOptions().cacheRows(3), nanos::get);
        cache.put("a", List.of(1));
        cache.put("b", List.of(2, 3));
        assertThat(cache.get("a")).containsExactly(1);
        cache.put("c", List.of(4));
        assertThat(cache.get("b")).isNull();
        assertThat(cache.get("a")).containsExactly(1);
        assertThat(cache.hitRate()).isEqualTo(2.0 / 3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void answersExpireAndMissesAreKeptOnlyIfAsked(boolean misses) {
        LookupCache<String, Integer> cache = new LookupCache<>(
                new LookupOptions().cacheTtl(Duration.ofNanos(10)).cacheMisses(misses), nanos::get);
        cache.put("a", List.of(1));
        cache.put("none", List.of());
        assertThat(cache.get("none")).isEqualTo(misses ? List.of() : null);
        nanos.set(10);
        assertThat(cache.get("a")).isNull();
    }
}
