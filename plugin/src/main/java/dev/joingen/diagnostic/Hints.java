package dev.joingen.diagnostic;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Hints for a name that is not among those allowed. */
public final class Hints {
    private static final int MOST_LISTED = 20;
    private static final int LONGEST_COMPARED = 200;

    private Hints() {}

    /** The nearest name if one is near enough to be meant, else a list of them. */
    public static String choose(String given, Collection<String> names) {
        return nearest(given, names)
                .map(name -> "did you mean '" + name + "'?")
                .orElseGet(() ->
                        "choose from: " + names.stream().limit(MOST_LISTED).collect(joining(", "))
                                + (names.size() > MOST_LISTED ? ", ..." : ""));
    }

    public static Optional<String> nearest(String given, Collection<String> names) {
        int allowed = Math.max(1, given.length() / 3);
        return names.stream()
                .filter(name -> name.length() < LONGEST_COMPARED && Math.abs(name.length() - given.length()) <= allowed)
                .filter(name -> distance(given, name) <= allowed && distance(given, name) < name.length())
                .min(Comparator.comparingInt(name -> distance(given, name)));
    }

    /** Edits between two names, in any case. Swapping neighbours is one edit. */
    private static int distance(String first, String second) {
        String a = first.toLowerCase(Locale.ROOT);
        String b = second.toLowerCase(Locale.ROOT);
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replaced = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replaced, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
