package dev.joingen.support.expr;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The order of each type's values, for {@code top}, {@code MIN}, {@code MAX} and {@code ORDER BY}. NULL is lower than any value. */
public final class Order {
    private Order() {}

    public static <T extends Comparable<? super T>> Comparator<T> natural() {
        return Comparator.nullsFirst(Comparator.<T>naturalOrder());
    }

    /** As in SQL, 0.0 and -0.0 are equal. */
    public static <T extends Number> Comparator<T> floating() {
        return Comparator.nullsFirst(
                Comparator.<T>comparingDouble(value -> Numbers.withPositiveZero(value.doubleValue())));
    }

    /** By code point. */
    public static Comparator<String> text() {
        return Comparator.nullsFirst(Strings::compare);
    }

    /** Element by element, and then by length. */
    public static <T> Comparator<List<T>> arrays(Comparator<T> elements) {
        return Comparator.nullsFirst((a, b) -> {
            for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
                int order = elements.compare(a.get(i), b.get(i));
                if (order != 0) {
                    return order;
                }
            }
            return Integer.compare(a.size(), b.size());
        });
    }

    /** As the arrays of their entries, sorted by key. */
    public static <K, V> Comparator<Map<K, V>> maps(Comparator<K> keys, Comparator<V> values) {
        Comparator<Map.Entry<K, V>> entries =
                Map.Entry.<K, V>comparingByKey(keys).thenComparing(Map.Entry.comparingByValue(values));
        return Comparator.nullsFirst(Comparator.comparing(
                map -> map.entrySet().stream().sorted(entries).toList(), arrays(entries)));
    }

    /** By the first of these that tells two rows apart. */
    public static <T> Comparator<T> rows(List<Comparator<T>> members) {
        return Comparator.nullsFirst((a, b) -> {
            for (int i = 0; i < members.size(); i++) {
                int order = members.get(i).compare(a, b);
                if (order != 0) {
                    return order;
                }
            }
            return 0;
        });
    }

    public static <T, M> Comparator<T> ascending(Function<T, M> member, Comparator<M> order) {
        return (a, b) -> order.compare(member.apply(a), member.apply(b));
    }

    public static <T, M> Comparator<T> descending(Function<T, M> member, Comparator<M> order) {
        return (a, b) -> order.compare(member.apply(b), member.apply(a));
    }
}
