package dev.joingen.support.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Random;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.util.function.ThrowingConsumer;
import org.junit.jupiter.api.Test;

/** Sums against {@link BigDecimal}, with values added in parts, saved, and taken back. */
class SumsTest {
    private static final double[] ODD_DOUBLES = {
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MAX_VALUE,
        -Double.MAX_VALUE,
        Double.MIN_VALUE,
        1e18,
        -0.0
    };
    private static final long[] ODD_LONGS = {Long.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE - 1, -1};

    private static DataInputView saved(ThrowingConsumer<DataOutputView, IOException> write) throws IOException {
        DataOutputSerializer out = new DataOutputSerializer(16);
        write.accept(out);
        return new DataInputDeserializer(out.getCopyOfBuffer());
    }

    @Test
    void aDoubleThatIsTakenBackLeavesNoTrace() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 500; round++) {
            DoubleSum[] parts = {new DoubleSum(), new DoubleSum()};
            BigDecimal exact = BigDecimal.ZERO;
            for (int i = 0; i < 20; i++) {
                double kept = random.nextGaussian() * Math.pow(10, random.nextInt(round % 60 + 1));
                double passing = ODD_DOUBLES[random.nextInt(ODD_DOUBLES.length)];
                parts[random.nextInt(2)].add(passing, 1);
                parts[random.nextInt(2)].add(kept, 1);
                parts[random.nextInt(2)].add(passing, -1);
                exact = exact.add(new BigDecimal(kept));
            }
            parts[0].merge(DoubleSum.read(saved(parts[1]::write)));
            assertThat(parts[0].doubleTotal()).isEqualTo(exact.doubleValue());
        }
    }

    @Test
    void valuesThatAreNotFiniteCountWhileTheyAreThere() {
        DoubleSum sum = new DoubleSum();
        sum.add(Double.POSITIVE_INFINITY, 1);
        assertThat(sum.doubleTotal()).isEqualTo(Double.POSITIVE_INFINITY);
        sum.add(Double.NEGATIVE_INFINITY, 1);
        assertThat(sum.doubleTotal()).isNaN();
        sum.add(Double.POSITIVE_INFINITY, -1);
        assertThat(sum.mean(1)).isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @Test
    void aMeanFitsWhereItsSumDoesNot() {
        DoubleSum doubles = new DoubleSum();
        LongSum longs = new LongSum();
        for (int i = 0; i < 3; i++) {
            doubles.add(Double.MAX_VALUE, 1);
            longs.add(Long.MIN_VALUE, 1);
        }
        assertThat(doubles.mean(3)).isEqualTo(Double.MAX_VALUE);
        assertThat(longs.mean(3)).isEqualTo(Long.MIN_VALUE);
        assertThatThrownBy(longs::longTotal).hasMessageContainingAll("SUM is -27670116110564327424", "CAST");
    }

    @Test
    void aLongSumMayOverflowOnItsWay() throws IOException {
        Random random = new Random(2);
        LongSum[] parts = {new LongSum(), new LongSum()};
        for (int i = 0; i < 1_000; i++) {
            long passing = ODD_LONGS[random.nextInt(ODD_LONGS.length)];
            parts[0].add(passing, 1);
            parts[1].add(passing, -1);
            parts[i % 2].add(i, 1);
        }
        parts[0].merge(LongSum.read(saved(parts[1]::write)));
        assertThat(parts[0].intTotal()).isEqualTo(499_500);
        assertThatThrownBy(parts[0]::shortTotal).hasMessageContaining("does not fit a short");
    }
}
