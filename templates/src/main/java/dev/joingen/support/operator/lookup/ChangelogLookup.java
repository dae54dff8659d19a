package dev.joingen.support.operator.lookup;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.operator.JoinLogic;
import dev.joingen.support.operator.Placement;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.unbounded.ChangelogNormalizer;
import dev.joingen.support.state.BufferSize;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;

/** A lookup whose left rows change. A retraction takes back what its row gave, whatever the table says by then. */
public final class ChangelogLookup {
    private ChangelogLookup() {}

    /** After the ttl a row's partners are forgotten, and its retraction goes by the table as it is. */
    public static <A, B, K, L, R, O> DataStream<Change<O>> of(
            Lookup<A, B, K, L, R, O> lookup, DataStream<Change<A>> left, RetentionPolicy retention) {
        Step<A, B, K, L, R, O> step = lookup.step;
        Placement<A, B, K, L, R, O> place = lookup.placeAfter(left);
        DataStream<Delta<K, L>> exact = ChangelogNormalizer.exact(
                place.names(),
                place.keys(),
                left,
                step.left(),
                RetentionPolicy.forever(retention.layout()),
                false,
                "left");
        DataStream<Delta<K, L>> probes =
                exact.flatMap(ChangelogLookup::split, exact.getType()).name(step.name() + ": split updates");
        Wiring.followParallelism(probes, exact);

        TypeInformation<LookupResult<K, L, R>> type = lookup.foundType(place);
        JoinLogic<K, L, R, O> logic = step.logic();
        RowIdentity<K, L> identity = new RowIdentity<>(place.keys(), step.left().keptSerializer());
        DataStream<LookupResult<K, L, R>> remembered = lookup.candidates(probes, place, true)
                .map(found -> matching(found, logic), type)
                .name(step.name() + ": test the condition")
                .keyBy(found -> identity.getKey(found.left()), Types.STRING)
                .transform(
                        "remember",
                        type,
                        new RememberedPartners<>(
                                identity,
                                step.right().keptSerializer(),
                                retention.over(left, left),
                                BufferSize.claim(place.environment())));
        return lookup.results(place.named(remembered, "partners", "remember partners"), place);
    }

    private static <K, L> void split(Delta<K, L> change, Collector<Delta<K, L>> out) {
        if (change.before() != null && !change.before().equals(change.after())) {
            out.collect(new Delta<>(change.key(), change.id(), change.before(), null));
        }
        if (change.after() != null && !change.after().equals(change.before())) {
            out.collect(new Delta<>(change.key(), change.id(), null, change.after()));
        }
    }

    private static <K, L, R> LookupResult<K, L, R> matching(LookupResult<K, L, R> found, JoinLogic<K, L, R, ?> logic) {
        Delta<K, L> left = found.left();
        return new LookupResult<>(
                left,
                found.rights().stream()
                        .filter(right -> logic.matches(requireNonNull(left.key()), left.row(), right))
                        .toList());
    }
}
