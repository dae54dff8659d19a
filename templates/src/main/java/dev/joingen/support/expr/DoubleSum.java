package dev.joingen.support.expr;

import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/**
 * The exact sum of floating-point numbers, which is rounded only when it is read. So it is the same in any order, and a value that is
 * taken back leaves no trace.
 */
public final class DoubleSum {
    /** The finite values add up to {@code high + low + rest}. Two doubles hold nearly every sum, so {@code rest} is mostly zero. */
    private double high;

    private double low;
    private BigDecimal rest = BigDecimal.ZERO;

    /** How many values are +Infinity, and how many -Infinity. NaN counts as one of each, since that is their sum. */
    private long positiveInfinities;

    private long negativeInfinities;

    /** A sign of -1 takes the value back. */
    public void add(double value, int sign) {
        if (Double.isFinite(value)) {
            addFinite(sign * value);
        } else {
            positiveInfinities += value < 0 ? 0 : sign;
            negativeInfinities += value > 0 ? 0 : sign;
        }
    }

    private void addFinite(double value) {
        double sum = high + value;
        double lost = lostInSum(high, value, sum);
        if (!Double.isFinite(lost)) {
            rest = rest.add(new BigDecimal(value));
            return;
        }
        high = sum;
        double lowSum = low + lost;
        double lostAgain = lostInSum(low, lost, lowSum);
        low = lowSum;
        if (lostAgain != 0) {
            rest = rest.add(new BigDecimal(lostAgain));
        }
    }

    /** Exactly what rounding took from {@code a + b}, by Knuth's TwoSum. It is not finite if the sum has overflowed. */
    private static double lostInSum(double a, double b, double sum) {
        double partOfB = sum - a;
        return (a - (sum - partOfB)) + (b - partOfB);
    }

    public void merge(DoubleSum more) {
        addFinite(more.high);
        addFinite(more.low);
        rest = rest.add(more.rest);
        positiveInfinities += more.positiveInfinities;
        negativeInfinities += more.negativeInfinities;
    }

    public double doubleTotal() {
        if (hasInfinities()) {
            return (positiveInfinities > 0 ? Double.POSITIVE_INFINITY : 0)
                    + (negativeInfinities > 0 ? Double.NEGATIVE_INFINITY : 0);
        }
        return rest.signum() == 0 ? high + low : exact().doubleValue();
    }

    public double mean(double count) {
        double total = doubleTotal();
        return Double.isFinite(total) || hasInfinities()
                ? total / count
                : exact().divide(new BigDecimal(count), MathContext.DECIMAL128).doubleValue();
    }

    /**
     * The variance of so many values, from their sum and that of their squares, which is in two parts: as rounded, and what that lost.
     * It is exact until the last division, so it is never negative. A sample of one has none.
     */
    public static @Nullable Double variance(
            DoubleSum values, DoubleSum squares, DoubleSum lost, long count, boolean ofSample) {
        long freedom = ofSample ? count - 1 : count;
        if (freedom <= 0) {
            return null;
        }
        if (squares.hasInfinities()) {
            return Double.NaN;
        }
        BigDecimal size = BigDecimal.valueOf(count);
        return squares.exact()
                .add(lost.exact())
                .multiply(size)
                .subtract(values.exact().pow(2))
                .max(BigDecimal.ZERO)
                .divide(size.multiply(BigDecimal.valueOf(freedom)), MathContext.DECIMAL128)
                .doubleValue();
    }

    /** Exactly what rounding takes from a square. */
    public static double lostInSquare(double value) {
        return Math.fma(value, value, -(value * value));
    }

    private boolean hasInfinities() {
        return positiveInfinities > 0 || negativeInfinities > 0;
    }

    private BigDecimal exact() {
        return rest.add(new BigDecimal(high)).add(new BigDecimal(low));
    }

    /** A double, and an array that ends after the last of the other parts which is in use. */
    public void write(DataOutputView out) throws IOException {
        DataOutputSerializer others = new DataOutputSerializer(Double.BYTES);
        boolean hasRareParts = rest.signum() != 0 || positiveInfinities != 0 || negativeInfinities != 0;
        if (low != 0 || hasRareParts) {
            others.writeDouble(low);
        }
        if (hasRareParts) {
            others.writeUTF(rest.toString());
            others.writeLong(positiveInfinities);
            others.writeLong(negativeInfinities);
        }
        out.writeDouble(high);
        Wire.writeArray(others.getCopyOfBuffer(), out);
    }

    public static DoubleSum read(DataInputView in) throws IOException {
        DoubleSum sum = new DoubleSum();
        sum.add(in.readDouble(), 1);
        DataInputDeserializer others = new DataInputDeserializer(Wire.readArray(in));
        if (others.available() > 0) {
            sum.low = others.readDouble();
        }
        if (others.available() > 0) {
            sum.rest = new BigDecimal(others.readUTF());
            sum.positiveInfinities = others.readLong();
            sum.negativeInfinities = others.readLong();
        }
        return sum;
    }
}
