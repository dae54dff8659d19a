package dev.joingen.model;

import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;

/** Pieces of sentences. */
public final class Words {
    private Words() {}

    /** Such as "a, b and c". */
    public static String list(List<String> words, String conjunction) {
        int last = words.size() - 1;
        return last == 0
                ? words.get(0)
                : String.join(", ", words.subList(0, last)) + " " + conjunction + " " + words.get(last);
    }

    /** As in a spec, such as 15m or 15m 5s. */
    public static String length(Duration duration) {
        long rest = Math.abs(duration.toMillis());
        long[] units = {86_400_000, 3_600_000, 60_000, 1_000, 1};
        List<String> names = List.of("d", "h", "m", "s", "ms");
        StringJoiner text = new StringJoiner(" ", duration.isNegative() ? "-" : "", "").setEmptyValue("0s");
        for (int i = 0; i < units.length; i++) {
            if (rest >= units[i]) {
                text.add(rest / units[i] + names.get(i));
                rest %= units[i];
            }
        }
        return text.toString();
    }
}
