package dev.joingen.support.expr;

/** {@code GREATEST} and {@code LEAST} of two values that are no Java primitives. */
public final class Extremes {
    private Extremes() {}

    public static <T extends Comparable<? super T>> T max(T a, T b) {
        return a.compareTo(b) >= 0 ? a : b;
    }

    public static <T extends Comparable<? super T>> T min(T a, T b) {
        return a.compareTo(b) <= 0 ? a : b;
    }

    public static String max(String a, String b) {
        return Strings.compare(a, b) >= 0 ? a : b;
    }

    public static String min(String a, String b) {
        return Strings.compare(a, b) <= 0 ? a : b;
    }
}
