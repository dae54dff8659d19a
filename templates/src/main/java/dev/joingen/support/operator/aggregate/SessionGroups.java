package dev.joingen.support.operator.aggregate;

import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.operator.OperatorNames;
import java.time.Duration;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Wires groups in sessions into a job. */
public final class SessionGroups {
    private SessionGroups() {}

    /** The name begins the operators' names and UIDs. No row may be behind its stream's watermark. */
    public static <I, K, A, O> DataStream<O> of(
            String name, Fold<I, K, A, O> fold, DataStream<I> rows, Duration gap, JoinOptions options) {
        TwoPhases<I, K, A, O> phases = new TwoPhases<>(OperatorNames.after(rows, name, options), fold);
        return phases.wire(
                rows,
                new Slices.OfSessions(gap.toMillis()),
                LocalFold.Flush.WHEN_DUE,
                new SessionGroupOperator<>(name, fold, gap.toMillis(), phases.claimBuffer()),
                fold.resultType());
    }
}
