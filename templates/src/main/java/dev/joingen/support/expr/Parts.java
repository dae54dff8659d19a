package dev.joingen.support.expr;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Access to the parts of an array. */
public final class Parts {
    private Parts() {}

    /** The first element is at 1. Outside the array, the result is NULL. */
    public static <T> @Nullable T element(List<T> array, long index) {
        return index >= 1 && index <= array.size() ? array.get((int) index - 1) : null;
    }
}
