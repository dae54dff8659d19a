package dev.joingen.check;

import dev.joingen.spec.Bound;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.JoinType;
import dev.joingen.spec.Strategy;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which strategies can run a step. Where one cannot keep SQL's result, it is refused. */
final class StrategyTable {
    private static final Set<JoinType> ONE_SIDED = EnumSet.of(JoinType.INNER, JoinType.LEFT);

    private StrategyTable() {}

    /** The fastest first. */
    static List<Strategy> supporting(Bound bound, JoinType type, Input right) {
        return Stream.of(Strategy.values())
                .filter(strategy -> refusal(strategy, bound, type, right) == null)
                .toList();
    }

    /** What about the step the strategy cannot do, or null if it can run it. */
    static @Nullable String refusal(Strategy strategy, Bound bound, JoinType type, Input right) {
        String joins = type + " " + bound.key() + " joins";
        Endpoint.Kind table = right.source() == null ? null : right.source().kind();
        return switch (strategy) {
            case NATIVE ->
                bound instanceof Bound.Lookup && table == Endpoint.Kind.CONNECTOR ? "lookups in a connector" : null;
            case COGROUP, UNION -> bound instanceof Bound.Window ? null : bound.key() + " joins";
            case INTERVAL_JOIN -> bound instanceof Bound.Interval && type == JoinType.INNER ? null : joins;
            case SQL -> {
                if (bound instanceof Bound.Session) {
                    yield "session windows";
                } else if (bound instanceof Bound.Tumbling tumbling && tumbling.zone() != null) {
                    yield "windows with a zone";
                } else if (bound instanceof Bound.Interval) {
                    yield type.showsRight() ? null : joins;
                } else if (bound instanceof Bound.Lookup
                        && table != Endpoint.Kind.JDBC
                        && table != Endpoint.Kind.CONNECTOR) {
                    yield "lookups in anything but jdbc or a connector";
                }
                yield (bound instanceof Bound.Temporal || bound instanceof Bound.Lookup) && !ONE_SIDED.contains(type)
                        ? joins
                        : null;
            }
        };
    }
}
