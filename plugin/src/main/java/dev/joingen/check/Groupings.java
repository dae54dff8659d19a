package dev.joingen.check;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Bound;
import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import dev.joingen.model.Type;
import dev.joingen.relation.Grouping;
import dev.joingen.spec.Spec;
import dev.joingen.spec.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds which form a {@code group} or a {@code top} has, and refuses those that would never end or cannot be right. */
record Groupings(
        String key,
        Spec.Groups written,
        boolean changes,
        @Nullable Expr time,
        Rows.@Nullable Bounds bounds) {
    /** Whether the item only repeats what {@code window} says, as in SQL's {@code GROUP BY window_start}. */
    static boolean isBoundOfOwnWindow(Spec.Groups written, Value.Text item) {
        return written.window() != null && item.text().strip().matches("window_(start|end)");
    }

    static Formula requireKeyType(Formula key) {
        if (key.type().isNested() || key.type() == Type.Simple.NULL) {
            throw new Mistake(
                    key.span(),
                    "rows cannot be grouped by " + key.type(),
                    key.type().isNested() ? "group by its parts" : null);
        }
        return key;
    }

    Grouping of(List<Formula> by) {
        Span span = written.span();
        by.forEach(Groupings::requireKeyType);
        if (written.ttl() != null) {
            return new Grouping(
                    Grouping.Kind.CHANGELOG, by, null, null, written.ttl().time(), span);
        }
        if (changes) {
            throw new Mistake(
                    span,
                    "these rows change, so they have no time, and " + key + " cannot put them into windows",
                    "write ttl: 7d or ttl: forever, which makes a changelog");
        }
        if (written.window() != null) {
            if (time == null) {
                throw new Mistake(
                        span,
                        "a window needs time, and these rows have none",
                        "give their input a time, such as time: {field: placed_at, delay: 5s}; an unbounded join's results never have one");
            }
            if (written.window() instanceof Bound.Session && time.type().isFineTimestamp()) {
                throw new Mistake(span, BoundRules.FINE_SESSION, BoundRules.FINE_SESSION_FIX);
            }
            return new Grouping(
                    Grouping.Kind.WINDOWS, by, written.window(), new Formula(time, "the row's time", span), null, span);
        }
        if (bounds == null || !bounds.areFixedBy(by.stream().map(Formula::expr).toList())) {
            throw new Mistake(
                    span,
                    key + " does not say when a group ends, so its state would grow unnoticed",
                    "add a window, or a ttl for a changelog"
                            + (bounds == null ? "" : ", or put window_start and window_end into by"));
        }
        Expr last = bounds.lastMillisecond()
                .orElseThrow(() -> new Mistake(
                        span, "a local day's end does not follow from its start", "select window_end in the view too"));
        return new Grouping(
                Grouping.Kind.SAME_WINDOWS,
                by,
                bounds.window(),
                new Formula(last, "the window's last millisecond", span),
                null,
                span);
    }
}
