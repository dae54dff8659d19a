package dev.joingen.draft;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A column of each side that may be the key.
 *
 * @param shared how many values both have in the sample
 * @param likely whether there is more to it than chance
 */
record KeyGuess(String left, String right, long shared, boolean likely, double score) {
    private static final Pattern PART_OF_A_TIME = Pattern.compile("year|quarter|month|week|day|hour|minute|second");
    private static final Pattern IDENTIFIER = Pattern.compile("(.*_)?(id|key|no|nr|num|number|code|ref)");
    private static final double MANY_SHARED = 0.2;

    /** Values in common count most, then whether they tell rows apart, and then the names. */
    static KeyGuess best(Side left, Side right) {
        Map<String, Set<Object>> rightValues = new LinkedHashMap<>();
        right.fields().keySet().forEach(name -> rightValues.put(name, right.values(name)));
        List<KeyGuess> keys = new ArrayList<>();
        for (String one : left.fields().keySet()) {
            Set<Object> values = left.values(one);
            rightValues.forEach((other, others) -> {
                long shared = values.stream().filter(others::contains).count();
                double overlap = (double) shared / Math.max(1, Math.min(values.size(), others.size()));
                double distinct = Math.max(
                        (double) values.size() / left.field(one).cells().size(),
                        (double) others.size() / right.field(other).cells().size());
                double names =
                        refers(one, other, right) || refers(other, one, left) ? 0.6 : one.equals(other) ? 0.3 : 0;
                boolean able = canBeKey(left, one) && canBeKey(right, other);
                // Any two columns of small numbers have values in common, so those need their names to agree.
                boolean telling = left.field(one).type().equals("string")
                        || IDENTIFIER.matcher(one).matches()
                        || IDENTIFIER.matcher(other).matches();
                boolean likely = able && shared > 0 && (names > 0 || (telling && overlap >= MANY_SHARED));
                keys.add(new KeyGuess(
                        one, other, shared, likely, (likely ? 2 : able ? 0 : -2) + names + distinct * overlap));
            });
        }
        return keys.stream().reduce((a, b) -> b.score() > a.score() ? b : a).orElseThrow();
    }

    private static boolean canBeKey(Side side, String name) {
        return side.field(name).canBeKey() && !PART_OF_A_TIME.matcher(name).matches();
    }

    /** As {@code order_id} does to the {@code id} of {@code orders}. */
    private static boolean refers(String name, String target, Side owner) {
        return name.endsWith("_" + target) && owner.name().contains(name.substring(0, Math.min(4, name.indexOf('_'))));
    }
}
