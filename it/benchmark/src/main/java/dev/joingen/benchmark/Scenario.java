package dev.joingen.benchmark;

import dev.joingen.benchmark.nexmark.NexmarkEvents;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;

/** A join, and the rows for it. A row is a function of its number, and there are ten to a millisecond of event time, or 1,440,000 to an hour. */
public enum Scenario {
    KAFKA_SHORT(500_000, 1_500_000, 750_000),
    KAFKA_LONG(1_000_000, 750_000, 500_000),
    WIDE_LOAD(0, 1_000_000, 1_000_000),
    WIDE_LIVE(300_000, 200_000, 200_000),
    TUMBLING_LEFT(100_000, 2_000_000, 500_000),
    SLIDING_INNER(100_000, 300_000, 200_000),
    SESSION_FULL(100_000, 2_000_000, 500_000),
    INTERVAL_LEFT(100_000, 1_500_000, 400_000),
    INTERVAL_HOT(100_000, 1_000_000, 300_000),
    INTERVAL_LONG(1_000_000, 1_000_000, 500_000),
    INTERVAL_LARGE(2_000_000, 0, 500_000),
    TEMPORAL_LEFT(100_000, 1_000_000, 400_000),
    UNBOUNDED_LEFT(200_000, 1_000_000, 300_000),
    STAR_TEN(200_000, 300_000, 100_000),
    LOOKUP_JDBC(500_000, 1_500_000, 0),
    JOIN_AGGREGATE(100_000, 1_000_000, 300_000),
    JOIN_OVER(100_000, 1_000_000, 300_000),
    NEXMARK_Q3(100_000, 1_000_000, 1_000_000),
    NEXMARK_Q8(100_000, 1_000_000, 500_000),
    NEXMARK_Q9(100_000, 1_000_000, 300_000),
    NEXMARK_Q20(100_000, 1_000_000, 500_000),
    NEXMARK_Q23(100_000, 500_000, 300_000),
    HOUR_ANY_AGE(1_500_000, 1_000_000, 300_000),
    HOUR_FEW_MATCHES(1_500_000, 1_000_000, 300_000),
    HOUR_TWENTY_PARTNERS(1_500_000, 300_000, 200_000),
    HOUR_WINDOW(1_500_000, 1_440_000, 1_440_000),
    TEN_MILLION(10_600_000, 0, 300_000),
    RESCALED(1_000_000, 1_000_000, 500_000);

    public static final long START = 1_700_000_000_000L;
    static final int ROWS_PER_MILLISECOND = 10;
    static final int DIMENSION_ROWS = 500_000;

    private static final int DISORDER_MILLIS = 90;
    private static final int ZIPF_KEYS = 10_000;
    private static final String LETTERS = new Random(1)
            .ints(1 << 20, '0', 'z' + 1)
            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
            .toString();

    private final long fill;
    private final long heapRows;
    private final long rocksDbRows;

    Scenario(long fill, long heapRows, long rocksDbRows) {
        this.fill = fill;
        this.heapRows = heapRows;
        this.rocksDbRows = rocksDbRows;
    }

    /** How many rows come before the timed ones, so that the state has its steady size. */
    long fill() {
        return fill;
    }

    /** How many rows are timed, or 0 if the scenario is not for this backend. */
    long timedRows(Backend backend) {
        return backend == Backend.HEAP ? heapRows : rocksDbRows;
    }

    boolean isKafka() {
        return this == KAFKA_SHORT || this == KAFKA_LONG || isWide();
    }

    boolean isWide() {
        return this == WIDE_LOAD || this == WIDE_LIVE;
    }

    /** Whether it holds an hour's rows. */
    boolean isHourly() {
        return name().startsWith("HOUR");
    }

    /** Whether its state takes so long to fill that SQL, the slower peer on such joins, is left out. */
    boolean fillsSlowly() {
        return isHourly() || this == TEN_MILLION || this == RESCALED;
    }

    public boolean joinsTables() {
        return this == UNBOUNDED_LEFT || this == TEN_MILLION;
    }

    boolean hasNexmarksEvents() {
        return this == NEXMARK_Q3 || this == NEXMARK_Q8 || this == NEXMARK_Q20 || this == NEXMARK_Q23;
    }

    String heap() {
        return this == INTERVAL_LARGE ? "160m" : "2g";
    }

    /** How far the watermark is behind, which is always more than the rows' disorder. */
    long delay() {
        return this == INTERVAL_HOT ? 1_000 : 100;
    }

    /** The rows from the first on, by their index. The warm-up has rows of the same kind, which the sink leaves out. */
    IntFunction<Event> rows(long first, int count, long start, boolean warmUp) {
        return hasNexmarksEvents()
                ? NexmarkEvents.of(this, first, count, start, warmUp)
                : index -> row(first + index, start, warmUp);
    }

    private Event row(long number, long start, boolean warmUp) {
        long dice = mix(number);
        long more = mix(dice);
        int percent = draw(dice, 100);
        long time = start
                + (isHourly() ? number * 5 / 2 : number / ROWS_PER_MILLISECOND)
                - draw(dice >>> 8, DISORDER_MILLIS);
        boolean left = switch (this) {
            case TEMPORAL_LEFT -> percent >= 10;
            case UNBOUNDED_LEFT -> percent >= 20;
            case TEN_MILLION -> percent >= 5;
            case LOOKUP_JDBC -> true;
            case NEXMARK_Q9 -> number % 16 == 0;
            default -> number % 2 == 0;
        };
        long order = this != TEN_MILLION || warmUp
                ? draw(dice >>> 16, warmUp ? 1_000 : 50_000)
                : number < fill ? number : draw(dice >>> 16, (int) fill);
        long key = switch (this) {
            case TUMBLING_LEFT -> draw(more, 20_000);
            case SLIDING_INNER -> draw(more, 50_000);
            case SESSION_FULL -> number / 4 + draw(more, 1_000);
            case NEXMARK_Q9 -> recent(number / 16, left, more, 1_000);
            case STAR_TEN -> draw(more, 20_000);
            case INTERVAL_LEFT, JOIN_AGGREGATE, JOIN_OVER -> recent(number / 2, left, more, 30_000);
            case INTERVAL_HOT -> (long) Math.pow(ZIPF_KEYS, (more >>> 11) * 0x1p-53);
            case INTERVAL_LONG, RESCALED -> recent(number / 2, left, more, 600_000);
            case HOUR_ANY_AGE -> recent(number / 2, left, more, 720_000);
            case HOUR_FEW_MATCHES -> left || percent < 5 ? recent(number / 2, left, more, 720_000) : -number;
            case HOUR_TWENTY_PARTNERS -> draw(more, 36_000);
            case HOUR_WINDOW -> draw(more, 600_000);
            case TEN_MILLION -> draw(left ? mix(order) : more, 2_000_000);
            case INTERVAL_LARGE -> recent(number / 2, left, more, 1_200_000);
            case TEMPORAL_LEFT -> draw(more, 10_000);
            case UNBOUNDED_LEFT -> draw(left && percent >= 30 ? mix(order) : more, warmUp ? 200 : 10_000);
            case LOOKUP_JDBC -> draw(more, percent < 80 ? 10_000 : DIMENSION_ROWS * 21 / 20);
            case KAFKA_SHORT, KAFKA_LONG, WIDE_LOAD, WIDE_LIVE, NEXMARK_Q3, NEXMARK_Q8, NEXMARK_Q20, NEXMARK_Q23 ->
                throw new IllegalStateException(this + " has rows of its own");
        };
        long id = joinsTables() && left ? order : number;
        int from = draw(more >>> 24, LETTERS.length() - 256);
        String note = LETTERS.substring(from, from + (this == INTERVAL_LARGE ? 120 : 12));
        // A table's keys would outlast the warm-up, so it has keys of its own.
        boolean ownKeys = warmUp && (joinsTables() || this == TEMPORAL_LEFT || this == STAR_TEN);
        return new Event(
                left,
                ownKeys ? -1 - key % 200 : key,
                warmUp ? -1 - id : id,
                draw(dice >>> 32, 10_000),
                note,
                time,
                this == UNBOUNDED_LEFT && left && percent >= 98,
                null);
    }

    /** A left row has a new key, and a right row that of one of the latest left ones. */
    private static long recent(long newest, boolean left, long dice, int reach) {
        return left ? newest : newest - draw(dice, (int) Math.min(reach, newest + 1));
    }

    private static int draw(long dice, int bound) {
        return (int) (((dice & 0xffffffffL) * bound) >>> 32);
    }

    /** The finalizer of SplitMix64. */
    public static long mix(long value) {
        long mixed = value + 0x9E3779B97F4A7C15L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 31);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
