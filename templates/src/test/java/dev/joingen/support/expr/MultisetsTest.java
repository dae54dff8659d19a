package dev.joingen.support.expr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.row.Footprint;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MultisetsTest {
    @Test
    void theFootprintFollowsTheSizesOfTheValuesThatComeAndGo() {
        Map<String, Long> copies = new HashMap<>();
        String large = "x".repeat(4_000);
        long bytes = Multisets.add(copies, "a", 1, Footprint::of)
                + Multisets.add(copies, large, 2, Footprint::of)
                + Multisets.merge(copies, Map.of("a", -1L, large, -1L, "b", 1L, "never there", -1L), Footprint::of);

        assertThat(copies).isEqualTo(Map.of(large, 1L, "b", 1L));
        assertThat(bytes).isEqualTo(Multisets.footprint(copies, Footprint::of)).isGreaterThan(4_000);
    }
}
