package dev.joingen.support.format;

import java.util.stream.LongStream;

/** Those that fit a long. */
final class PowersOfTen {
    private static final long[] ALL =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    private PowersOfTen() {}

    static long of(int exponent) {
        return ALL[exponent];
    }
}
