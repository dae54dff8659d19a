package dev.joingen.support.operator.aggregate;

import dev.joingen.support.Change;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.operator.OperatorNames;
import dev.joingen.support.state.Ttl;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/** Wires groups over all time into a job. */
public final class ChangelogGroups {
    private ChangelogGroups() {}

    /** The name begins the operators' names and UIDs. A ttl of null is for ever. */
    public static <I, K, A, O> DataStream<Change<O>> ofRows(
            String name, Fold<I, K, A, O> fold, DataStream<I> rows, @Nullable Duration ttl, JoinOptions options) {
        return wire(name, fold, rows, ttl, options);
    }

    /** The same for exact changes: a retraction brings the row that goes, from the subtask that added it. */
    public static <I, K, A, O> DataStream<Change<O>> ofChanges(
            String name,
            Fold<I, K, A, O> fold,
            DataStream<Change<I>> changes,
            @Nullable Duration ttl,
            JoinOptions options) {
        return wire(name, fold, changes, ttl, options);
    }

    private static <I, K, A, O> DataStream<Change<O>> wire(
            String name, Fold<I, K, A, O> fold, DataStream<?> rows, @Nullable Duration ttl, JoinOptions options) {
        OperatorNames names = OperatorNames.after(rows, name, options);
        TwoPhases<I, K, A, O> phases = new TwoPhases<>(names, fold);
        return phases.wire(
                rows,
                Slices.NONE,
                options.stamps() ? LocalFold.Flush.SOON : LocalFold.Flush.AT_ONCE,
                new ChangelogGroupOperator<>(
                        name, fold, ttl == null ? null : Ttl.over(ttl, rows), phases.claimBuffer()),
                Change.type(names.serializer(fold.resultType())));
    }
}
