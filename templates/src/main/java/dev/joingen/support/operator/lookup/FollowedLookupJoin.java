package dev.joingen.support.operator.lookup;

import dev.joingen.support.Change;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.operator.Placement;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.operator.changelog.Deltas;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.operator.unbounded.ChangelogNormalizer;
import dev.joingen.support.state.BufferSize;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.transformations.TwoInputTransformation;

/** A lookup in a table that is a stream of changes. The stream's first watermark, or its end, says that the table is loaded. */
public final class FollowedLookupJoin<A, B, K, L, R, O> extends Lookup<A, B, K, L, R, O> {
    private final DataStream<Change<B>> table;
    private final RetentionPolicy.Layout layout;

    public FollowedLookupJoin(
            Step<A, B, K, L, R, O> step,
            DataStream<Change<B>> table,
            LookupOptions lookup,
            JoinOptions options,
            RetentionPolicy retention) {
        super(step, lookup, options);
        this.table = table;
        this.layout = retention.layout();
    }

    @Override
    DataStream<LookupResult<K, L, R>> find(
            DataStream<Delta<K, L>> probes, Placement<A, B, K, L, R, O> place, boolean changelog) {
        return lookup.broadcast ? broadcast(probes, place, changelog) : keyed(probes, place);
    }

    private DataStream<LookupResult<K, L, R>> keyed(DataStream<Delta<K, L>> probes, Placement<A, B, K, L, R, O> place) {
        return probes.connect(ChangelogNormalizer.exact(
                        place.names(),
                        place.keys(),
                        table,
                        step.right(),
                        RetentionPolicy.forever(layout),
                        true,
                        "right"))
                .keyBy(new Delta.Route<>(), new Delta.Route<>(), step.keyType())
                .transform(
                        "look up",
                        foundType(place),
                        new KeyedTableLookup<>(
                                step,
                                place.keys(),
                                layout == RetentionPolicy.Layout.ONE_ROW,
                                BufferSize.claim(place.environment())));
    }

    /** The operator has keyed state for the rows that wait. Only a changelog's are shuffled for it, so that a rescale keeps their order. */
    private DataStream<LookupResult<K, L, R>> broadcast(
            DataStream<Delta<K, L>> probes, Placement<A, B, K, L, R, O> place, boolean changelog) {
        RowIdentity<K, L> identity = new RowIdentity<>(place.keys(), step.left().keptSerializer());
        DataStream<Delta<K, R>> changes = Deltas.of(
                place.names(),
                place.keys(),
                table,
                step.right(),
                RetentionPolicy.forever(RetentionPolicy.Layout.BY_PRIMARY_KEY),
                true,
                "right");
        DataStream<LookupResult<K, L, R>> found = (changelog ? probes.keyBy(identity, Types.STRING) : probes)
                .connect(changes.broadcast())
                .transform(
                        "look up",
                        foundType(place),
                        new BroadcastTableLookup<>(
                                step,
                                place.keys(),
                                changelog ? identity : null,
                                BufferSize.claim(place.environment())));
        @SuppressWarnings("unchecked")
        var operator =
                (TwoInputTransformation<Delta<K, L>, Delta<K, R>, LookupResult<K, L, R>>) found.getTransformation();
        operator.setStateKeySelectors(identity, null);
        operator.setStateKeyType(Types.STRING);
        return found;
    }
}
