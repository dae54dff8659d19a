package dev.joingen.support.expr;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The values that an aggregate keeps, each with its number of copies. In a local fold a number can be negative: it then takes back
 * copies that the group's own accumulator has.
 */
public final class Multisets {
    /** An entry of a hash table or a tree, with its count and a small value. */
    private static final long ENTRY_BYTES = 144;

    private Multisets() {}

    public static <T> Map<T, Long> hashed(Map<T, Long> copies) {
        return new HashMap<>(copies);
    }

    public static <T> NavigableMap<T, Long> sorted(Map<T, Long> copies, Comparator<T> order) {
        NavigableMap<T, Long> sorted = new TreeMap<>(order);
        copies.forEach((value, count) -> add(sorted, value, count));
        return sorted;
    }

    public static <T> void add(Map<T, Long> copies, T value, long sign) {
        copies.merge(value, sign, (had, more) -> had + more == 0 ? null : had + more);
    }

    /** No number stays below 1. A group that has expired in between can be asked to take back what it does not have. */
    public static <T> void merge(Map<T, Long> copies, Map<T, Long> more) {
        more.forEach((value, change) -> copies.compute(value, (same, had) -> {
            long now = (had == null ? 0 : had) + change;
            return now > 0 ? now : null;
        }));
    }

    public static <T> @Nullable T first(NavigableMap<T, Long> copies) {
        return copies.isEmpty() ? null : copies.firstKey();
    }

    public static <T> @Nullable T last(NavigableMap<T, Long> copies) {
        return copies.isEmpty() ? null : copies.lastKey();
    }

    public static long footprint(Map<?, Long> copies) {
        return ENTRY_BYTES * copies.size();
    }

    public static long count(Map<?, Long> copies) {
        return copies.size();
    }

    public static LongSum sumOfLongs(Map<Long, Long> copies) {
        LongSum sum = new LongSum();
        copies.keySet().forEach(value -> sum.add(value, 1));
        return sum;
    }

    public static DoubleSum sumOfDoubles(Map<Double, Long> copies) {
        DoubleSum sum = new DoubleSum();
        copies.keySet().forEach(value -> sum.add(value, 1));
        return sum;
    }

    public static BigDecimal sumOfDecimals(Map<BigDecimal, Long> copies, int scale) {
        return copies.keySet().stream().reduce(BigDecimal.valueOf(0, scale), BigDecimal::add);
    }

    /** An element for each copy, in order. It is NULL if there are none. */
    public static <T, E> @Nullable List<E> array(NavigableMap<T, Long> copies, Function<T, E> element) {
        List<E> array = new ArrayList<>();
        copies.forEach(
                (value, count) -> array.addAll(Collections.nCopies(Math.toIntExact(count), element.apply(value))));
        return array.isEmpty() ? null : Collections.unmodifiableList(array);
    }

    /** Each element once, where it first comes. */
    public static <T, E> @Nullable List<E> distinctArray(NavigableMap<T, Long> copies, Function<T, E> element) {
        return copies.isEmpty()
                ? null
                : copies.keySet().stream().map(element).distinct().toList();
    }
}
