package dev.joingen.support.format;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One row's values, each of its column's type, for its record's constructor. A number need not be boxed on its way there. */
public final class RowValues {
    /** In a value's place, it says that the value is among the {@link #numbers}. */
    private enum Unboxed {
        INT,
        LONG,
        DOUBLE
    }

    private final @Nullable Object[] objects;
    private final long[] numbers;

    RowValues(int size) {
        objects = new Object[size];
        numbers = new long[size];
    }

    void clear() {
        Arrays.fill(objects, null);
    }

    void set(int index, @Nullable Object value) {
        objects[index] = value;
    }

    void setInt(int index, int value) {
        objects[index] = Unboxed.INT;
        numbers[index] = value;
    }

    void setLong(int index, long value) {
        objects[index] = Unboxed.LONG;
        numbers[index] = value;
    }

    void setDouble(int index, double value) {
        objects[index] = Unboxed.DOUBLE;
        numbers[index] = Double.doubleToRawLongBits(value);
    }

    boolean isNull(int index) {
        return objects[index] == null;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <T> @Nullable T get(int index) {
        if (!(objects[index] instanceof Unboxed type)) {
            return (T) objects[index];
        }
        Object boxed = switch (type) {
            case INT -> Integer.valueOf(asInt(index));
            case LONG -> Long.valueOf(asLong(index));
            case DOUBLE -> Double.valueOf(asDouble(index));
        };
        return (T) boxed;
    }

    public int asInt(int index) {
        return objects[index] == Unboxed.INT ? (int) numbers[index] : (Integer) requireNonNull(objects[index]);
    }

    public long asLong(int index) {
        return objects[index] == Unboxed.LONG ? numbers[index] : (Long) requireNonNull(objects[index]);
    }

    public double asDouble(int index) {
        return objects[index] == Unboxed.DOUBLE
                ? Double.longBitsToDouble(numbers[index])
                : (Double) requireNonNull(objects[index]);
    }
}
