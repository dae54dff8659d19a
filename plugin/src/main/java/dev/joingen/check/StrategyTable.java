package dev.joingen.check;

import dev.joingen.spec.Bound;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.JoinType;
import dev.joingen.spec.Match;
import dev.joingen.spec.Strategy;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which strategies can run a step. Where one cannot keep SQL's result, it is refused. */
final class StrategyTable {
    private static final Set<JoinType> ONE_SIDED = EnumSet.of(JoinType.INNER, JoinType.LEFT);

    private StrategyTable() {}

    /** The fastest first. */
    static List<Strategy> supporting(Bound bound, JoinType type, Match match, Input right) {
        return Stream.of(Strategy.values())
                .filter(strategy -> refusal(strategy, bound, type, match, right) == null)
                .toList();
    }

    /** What about the step the strategy cannot do, or null if it can run it. */
    static @Nullable String refusal(Strategy strategy, Bound bound, JoinType type, Match match, Input right) {
        if (match != Match.ALL && strategy != Strategy.NATIVE) {
            return "match: " + match;
        }
        String joins = type + " " + bound.key() + " joins";
        Endpoint.Kind table = right.source() == null ? null : right.source().kind();
        return switch (strategy) {
            case NATIVE ->
                bound instanceof Bound.Lookup && table == Endpoint.Kind.CONNECTOR ? "lookups in a connector" : null;
            case COGROUP, UNION -> bound instanceof Bound.Window ? null : bound.key() + " joins";
            case INTERVAL_JOIN -> bound instanceof Bound.Interval && type == JoinType.INNER ? null : joins;
            case SQL -> sqlRefusal(bound, type, right, joins);
        };
    }

    private static @Nullable String sqlRefusal(Bound bound, JoinType type, Input right, String joins) {
        if (bound instanceof Bound.Session) {
            return "session windows";
        } else if (bound instanceof Bound.Tumbling tumbling && tumbling.zone() != null) {
            return "windows with a zone";
        } else if (longest(bound).toDays() >= 1_000) {
            return "bounds of 1000 days or more";
        } else if (bound instanceof Bound.Interval) {
            return type.showsRight() ? null : joins;
        } else if (bound instanceof Bound.Unbounded unbounded) {
            boolean oneTtl = Objects.equals(unbounded.ttlOf(right.name(), true), unbounded.ttlOf(right.name(), false));
            return type.showsRight() || oneTtl ? null : joins + " whose inputs have different ttls";
        } else if (bound instanceof Bound.Lookup
                && right.source() != null
                && right.source().kind() == Endpoint.Kind.FILE) {
            return "lookups in a file";
        }
        return bound instanceof Bound.Window || ONE_SIDED.contains(type) ? null : joins;
    }

    private static Duration longest(Bound bound) {
        return bound instanceof Bound.Interval interval
                ? Collections.max(
                        List.of(interval.first().abs(), interval.last().abs()))
                : bound.size();
    }
}
