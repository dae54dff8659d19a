package dev.joingen.relation;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Bound;
import dev.joingen.model.Formula;
import dev.joingen.model.Words;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How {@code group}, {@code over} or {@code top} forms its groups, and when a group ends.
 *
 * @param window the windows that the groups are in, or null
 * @param time of a row, where there are windows or frames
 * @param ttl of a changelog's groups, or null for ever
 */
public record Grouping(
        Kind kind,
        List<Formula> by,
        Bound.@Nullable Window window,
        @Nullable Formula time,
        @Nullable Duration ttl,
        Span span) {
    /** The forms. */
    public enum Kind {
        /** In windows of their own. */
        WINDOWS,
        /** In the windows that the rows have come out of. The bounds are among the keys, and the time is the window's last millisecond. */
        SAME_WINDOWS,
        /** The pairs of one left row of a join. */
        EACH,
        /** The frames of {@code over}. */
        FRAMES,
        /** Over all time. */
        CHANGELOG
    }

    public Stream<Formula> formulas() {
        return Stream.concat(by.stream(), Stream.ofNullable(time));
    }

    public Grouping withFormulas(UnaryOperator<Formula> change) {
        return new Grouping(
                kind, by.stream().map(change).toList(), window, time == null ? null : change.apply(time), ttl, span);
    }

    /** Such as "for each customer in tumbling windows of 1h". */
    public String sentence() {
        String keys = by.isEmpty()
                ? "of all rows "
                : "for each " + Words.list(by.stream().map(Formula::text).toList(), "and") + " ";
        return switch (kind) {
            case WINDOWS -> keys + Objects.requireNonNull(window).sentence();
            case SAME_WINDOWS -> keys + "in the windows that the rows come out of";
            case EACH -> "for each left row";
            case FRAMES -> keys + "in the order of time";
            case CHANGELOG -> keys + "over all time";
        };
    }
}
