package dev.joingen.support.expr;

/**
 * In a map from values to their copies, a negative number that stands for a page of further values. Savepoints hold its bits.
 *
 * @param height 1 for a page of values, and else one more than that of the pointers in the page
 * @param page its number among the group's pages
 * @param values how many distinct values are in and below it
 */
public record PagePointer(int height, int page, long values) {
    public static final int MOST_PAGES = 1 << 27;

    private static final int PAGE_SHIFT = 33;
    private static final int HEIGHT_SHIFT = 60;

    public static PagePointer of(long encoded) {
        long bits = ~encoded;
        return new PagePointer(
                heightOf(encoded), (int) (bits >>> PAGE_SHIFT) & (MOST_PAGES - 1), bits & ((1L << PAGE_SHIFT) - 1));
    }

    /** 0 for a number of copies. */
    public static int heightOf(long entry) {
        return entry >= 0 ? 0 : (int) (~entry >>> HEIGHT_SHIFT);
    }

    public long encoded() {
        return ~(((long) height << HEIGHT_SHIFT) | ((long) page << PAGE_SHIFT) | values);
    }
}
