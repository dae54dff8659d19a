package dev.joingen.support.testing;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Expected rows against those that came, in any order. An expected row can fit several that came, so they are paired up as far as
 * that is possible at all.
 */
record Diff<E, A>(List<E> missing, List<A> unexpected, List<A> met) {

    static <E, A> Diff<E, A> of(List<E> expected, List<A> actual, BiPredicate<E, A> fits) {
        int[] owners = new int[actual.size()];
        Arrays.fill(owners, -1);
        List<List<Integer>> fitting = expected.stream()
                .map(one -> IntStream.range(0, actual.size())
                        .filter(i -> fits.test(one, actual.get(i)))
                        .boxed()
                        .toList())
                .toList();
        Diff<E, A> diff = new Diff<>(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < expected.size(); i++) {
            if (!claim(i, fitting, owners, new BitSet())) {
                diff.missing.add(expected.get(i));
            }
        }
        for (int i = 0; i < actual.size(); i++) {
            (owners[i] < 0 ? diff.unexpected : diff.met).add(actual.get(i));
        }
        return diff;
    }

    /** Takes a free row, or one whose owner can take another. */
    private static boolean claim(int expected, List<List<Integer>> fitting, int[] owners, BitSet tried) {
        for (boolean free : new boolean[] {true, false}) {
            for (int row : fitting.get(expected)) {
                if ((owners[row] < 0) == free && !tried.get(row)) {
                    tried.set(row);
                    if (free || claim(owners[row], fitting, owners, tried)) {
                        owners[row] = expected;
                        return true;
                    }
                }
            }
        }
        return false;
    }

    boolean isEmpty() {
        return missing.isEmpty() && unexpected.isEmpty();
    }

    /** A line for each row that differs. */
    String lines(Function<E, String> showExpected, Function<A, String> showActual) {
        return Stream.of(
                        missing.stream().map(row -> "  - missing     " + showExpected.apply(row)),
                        unexpected.stream().map(row -> "  + unexpected  " + showActual.apply(row)),
                        met.isEmpty() ? Stream.<String>of() : Stream.of("    and " + met.size() + " as expected"))
                .flatMap(lines -> lines)
                .collect(joining("\n"));
    }
}
