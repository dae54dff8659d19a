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
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The values that an aggregate keeps, each with its number of copies. In a local fold a number can be negative: it then takes back
 * copies that the group's own accumulator has.
 */
public final class Multisets {
    /** An entry of a hash table or a tree, with its count, and without its value. */
    private static final long ENTRY_BYTES = 80;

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

    /** The same, and returns by how many bytes the footprint has grown. */
    public static <T> long add(Map<T, Long> copies, T value, long sign, ToLongFunction<T> size) {
        int before = copies.size();
        add(copies, value, sign);
        return copies.size() == before ? 0 : (copies.size() - before) * footprintOf(value, size);
    }

    /** The same for {@link #merge(Map, Map)}. */
    public static <T> long merge(Map<T, Long> copies, Map<T, Long> more, ToLongFunction<T> size) {
        long bytes = 0;
        for (Map.Entry<T, Long> change : more.entrySet()) {
            int before = copies.size();
            merge(copies, change.getKey(), change.getValue());
            bytes += copies.size() == before ? 0 : (copies.size() - before) * footprintOf(change.getKey(), size);
        }
        return bytes;
    }

    public static <T> void merge(Map<T, Long> copies, Map<T, Long> more) {
        more.forEach((value, change) -> merge(copies, value, change));
    }

    /** No number stays below 1. A group that has expired in between can be asked to take back what it does not have. */
    public static <T> void merge(Map<T, Long> copies, T value, long change) {
        copies.compute(value, (same, had) -> {
            long now = (had == null ? 0 : had) + change;
            return now > 0 ? now : null;
        });
    }

    public static <T> @Nullable T first(NavigableMap<T, Long> copies) {
        return copies.isEmpty() ? null : copies.firstKey();
    }

    public static <T> @Nullable T last(NavigableMap<T, Long> copies) {
        return copies.isEmpty() ? null : copies.lastKey();
    }

    /** About how much heap the values take. It looks at each of them. */
    public static <T> long footprint(Map<T, Long> copies, ToLongFunction<T> size) {
        return copies.keySet().stream()
                .mapToLong(value -> footprintOf(value, size))
                .sum();
    }

    private static <T> long footprintOf(@Nullable T value, ToLongFunction<T> size) {
        return ENTRY_BYTES + (value == null ? 0 : size.applyAsLong(value));
    }

    /** The number of distinct values, with those in pages. A map that has a {@link PagePointer} ends in one. */
    public static long count(Map<?, Long> copies) {
        if (!(copies instanceof NavigableMap<?, Long> sorted)
                || sorted.isEmpty()
                || sorted.lastEntry().getValue() > 0) {
            return copies.size();
        }
        long count = 0;
        for (long entry : copies.values()) {
            count += entry > 0 ? 1 : PagePointer.of(entry).values();
        }
        return count;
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
