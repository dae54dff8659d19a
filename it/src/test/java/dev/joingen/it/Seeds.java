package dev.joingen.it;

import java.util.stream.IntStream;

/** The seeds of a property test that starts a job for each. */
final class Seeds {
    /** A seed's remainders choose the bound and the type. This stride brings most of them into one short round. */
    private static final int STRIDE = 7;

    private Seeds() {}

    static IntStream of(int inOneRound) {
        int first = Integer.getInteger("joingen.firstSeed", 0);
        return IntStream.range(0, inOneRound * Integer.getInteger("joingen.seeds", 1))
                .map(index -> first + STRIDE * index);
    }
}
