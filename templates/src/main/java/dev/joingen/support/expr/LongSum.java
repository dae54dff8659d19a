package dev.joingen.support.expr;

import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.math.BigInteger;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** The exact sum of whole numbers. It may pass the range of a long on its way, as long as its result is back within it. */
public final class LongSum {
    /** The sum is {@code wraps * 2^64 + low}. */
    private long low;

    private long wraps;

    /** A sign of -1 takes the value back. */
    public void add(long value, int sign) {
        if (sign < 0 && value == Long.MIN_VALUE) {
            // This is the one long whose negation is itself.
            wraps++;
        }
        long term = sign * value;
        long sum = low + term;
        if (((low ^ sum) & (term ^ sum)) < 0) {
            wraps += Long.signum(term);
        }
        low = sum;
    }

    public void merge(LongSum more) {
        add(more.low, 1);
        wraps += more.wraps;
    }

    public long longTotal() {
        return within(Long.MIN_VALUE, Long.MAX_VALUE, "a long", "DECIMAL(38, 0)");
    }

    public int intTotal() {
        return (int) within(Integer.MIN_VALUE, Integer.MAX_VALUE, "an int", "BIGINT");
    }

    public short shortTotal() {
        return (short) within(Short.MIN_VALUE, Short.MAX_VALUE, "a short", "BIGINT");
    }

    /** Cut towards zero, as in Flink SQL. */
    public long mean(long count) {
        return wraps == 0
                ? low / count
                : exact().divide(BigInteger.valueOf(count)).longValueExact();
    }

    private long within(long least, long most, String type, String wider) {
        if (wraps != 0 || low < least || low > most) {
            throw new ArithmeticException("the SUM is " + exact() + ", which does not fit " + type
                    + "; write SUM(CAST(... AS " + wider + "))");
        }
        return low;
    }

    private BigInteger exact() {
        return BigInteger.valueOf(wraps).shiftLeft(Long.SIZE).add(BigInteger.valueOf(low));
    }

    /** A long, and an array for the rest, which is mostly empty. */
    public void write(DataOutputView out) throws IOException {
        out.writeLong(low);
        Wire.writeArray(wraps == 0 ? new byte[0] : BigInteger.valueOf(wraps).toByteArray(), out);
    }

    public static LongSum read(DataInputView in) throws IOException {
        LongSum sum = new LongSum();
        sum.low = in.readLong();
        byte[] rest = Wire.readArray(in);
        sum.wraps = rest.length == 0 ? 0 : new BigInteger(rest).longValueExact();
        return sum;
    }
}
