package dev.joingen.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** Savepoints hold these texts. */
class IdentityTest {
    private record Renamed(String first) implements Identity.Composite {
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
        assertThat(Identity.ofJoinKey(new Renamed("Ada")))
                .isEqualTo("Key[name=Ada, price=1.50, at=1970-01-01T00:00:01.500Z, code=YWI=]");
        assertThat(Identity.ofJoinKey(7L)).isEqualTo("7");
        assertThat(Identity.ofJoinKey(null)).isEqualTo("null");
    }

    @Test
    void valuesKeepTheirReleasedText() {
        assertThat(Identity.of(Arrays.asList("a:b", null, LocalDate.EPOCH, Bytes.ofUtf8("ab"))))
                .isEqualTo("3:a:b-10:1970-01-014:YWI=");
    }
}
