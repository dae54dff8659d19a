package dev.joingen.support.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.support.Bytes;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** Savepoints hold these texts. */
class StateKeysTest {
    private record Renamed(String first) implements StateKeys.Composite {
        @Override
        public void forEachPart(BiConsumer<String, Object> action) {
            action.accept("name", first);
            action.accept("price", new BigDecimal("1.50"));
            action.accept("at", Instant.ofEpochMilli(1_500));
            action.accept("code", Bytes.ofUtf8("ab"));
        }
    }

    @Test
    void aJoinKeyHasItsReleasedTextWhateverItsRecordPrints() {
        assertThat(StateKeys.ofJoinKey(new Renamed("Ada")))
                .isEqualTo("Key[name=Ada, price=1.50, at=1970-01-01T00:00:01.500Z, code=YWI=]");
        assertThat(StateKeys.ofJoinKey(7L)).isEqualTo("7");
        assertThat(StateKeys.ofJoinKey(null)).isEqualTo("null");
    }

    @Test
    void valuesKeepTheirReleasedText() {
        assertThat(StateKeys.of(Arrays.asList("a:b", null, LocalDate.EPOCH, Bytes.ofUtf8("ab"))))
                .isEqualTo("3:a:b-10:1970-01-014:YWI=");
    }
}
