package dev.joingen.relation;

import dev.joingen.model.Bound;
import dev.joingen.model.Endpoint;
import dev.joingen.model.JoinType;
import dev.joingen.model.Match;
import dev.joingen.model.Strategy;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which strategies can run a step. Where one cannot keep SQL's result, it is refused. */
public final class StrategyTable {
    private static final Set<JoinType> ONE_SIDED = EnumSet.of(JoinType.INNER, JoinType.LEFT);

    private StrategyTable() {}

    /** The fastest first. */
    public static List<Strategy> supporting(Bound bound, JoinType type, Match match, Input right) {
        return Stream.of(Strategy.values())
                .filter(strategy -> refusal(strategy, bound, type, match, right) == null)
                .toList();
    }

    /** What about the step the strategy cannot do, or null if it can run it. */
    public static @Nullable String refusal(Strategy strategy, Bound bound, JoinType type, Match match, Input right) {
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
            case SQL -> sqlRefusal(bound, type, right, joins).orElse(null);
        };
    }

    private static Optional<String> sqlRefusal(Bound bound, JoinType type, Input right, String joins) {
        Optional<String> unlessOneSided = when(!ONE_SIDED.contains(type), joins);
        return bound.match(
                window -> when(
                                window instanceof Bound.Tumbling tumbling && tumbling.zone() != null,
                                "windows with a zone")
                        .or(() -> tooLong(bound)),
                session -> Optional.of("session windows"),
                interval -> tooLong(bound).or(() -> when(!type.showsRight(), joins)),
                temporal -> unlessOneSided,
                lookup -> when(
                                right.source() != null && right.source().kind() == Endpoint.Kind.FILE,
                                "lookups in a file")
                        .or(() -> unlessOneSided),
                unbounded -> when(
                        !type.showsRight()
                                && !Objects.equals(
                                        unbounded.ttlOf(right.name(), true), unbounded.ttlOf(right.name(), false)),
                        joins + " whose inputs have different ttls"));
    }

    private static Optional<String> tooLong(Bound bound) {
        return when(bound.spread().orElseThrow().toDays() >= 1_000, "bounds of 1000 days or more");
    }

    private static Optional<String> when(boolean refused, String what) {
        return refused ? Optional.of(what) : Optional.empty();
    }
}
