package dev.joingen.support.row;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Stands in for a record that has more fields than a Java constructor can have parameters. */
public abstract class WideRecord {
    /** The fields' values, in their order. */
    public abstract List<@Nullable Object> componentValues();

    protected static void requireCount(@Nullable Object[] values, int count) {
        if (values.length != count) {
            throw new IllegalArgumentException("the row takes " + count + " values, not " + values.length);
        }
    }

    /** A number may be of a narrower type than its field, as in a record's constructor. */
    protected static <T> @Nullable T number(@Nullable Object value, Function<Number, T> convert) {
        return value == null ? null : convert.apply((Number) value);
    }

    @Override
    @SuppressWarnings("EqualsGetClass")
    public final boolean equals(@Nullable Object other) {
        return other != null
                && other.getClass() == getClass()
                && componentValues().equals(((WideRecord) other).componentValues());
    }

    @Override
    public int hashCode() {
        return componentValues().hashCode();
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + componentValues();
    }
}
