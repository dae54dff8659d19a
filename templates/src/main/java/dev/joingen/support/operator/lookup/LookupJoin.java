package dev.joingen.support.operator.lookup;

import dev.joingen.support.JobException;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.Placement;
import dev.joingen.support.operator.Step;
import dev.joingen.support.operator.changelog.Delta;
import dev.joingen.support.state.BufferSize;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;

/** A lookup in a table that is asked for keys, or read whole. */
public final class LookupJoin<A, B, K, L, R, O> extends Lookup<A, B, K, L, R, O> {
    private final LookupTable<B> table;

    public LookupJoin(Step<A, B, K, L, R, O> step, LookupTable<B> table, LookupOptions lookup, JoinOptions options) {
        super(step, lookup, options);
        this.table = table;
    }

    @Override
    DataStream<LookupResult<K, L, R>> find(
            DataStream<Delta<K, L>> probes, Placement<A, B, K, L, R, O> place, boolean changelog) {
        boolean preloads =
                lookup.preload || !table.findsKeys() || step.right().keyFields().isEmpty();
        if (preloads && lookup.missAttempts > 1) {
            throw new JobException("retry_misses needs a table that is asked for keys, but "
                    + step.right().name() + " is read whole: a key is computed, or its findsKeys is false");
        }
        OneInputStreamOperator<Delta<K, L>, LookupResult<K, L, R>> operator = preloads
                ? new PreloadedLookup<>(table, step, place.keys(), lookup, BufferSize.claim(place.environment()))
                : new LookupOperator<>(table, step.right(), lookup, changelog);
        return Wiring.chained(probes.transform("look up", foundType(place), operator));
    }
}
