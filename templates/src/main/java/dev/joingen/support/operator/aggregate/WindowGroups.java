package dev.joingen.support.operator.aggregate;

import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.operator.OperatorNames;
import dev.joingen.support.time.Windows;
import org.apache.flink.streaming.api.datastream.DataStream;

/** Wires groups in fixed windows into a job. */
public final class WindowGroups {
    private WindowGroups() {}

    /** The name begins the operators' names and UIDs. No row may be behind its stream's watermark. */
    public static <I, K, A, O> DataStream<O> of(
            String name, Fold<I, K, A, O> fold, DataStream<I> rows, Windows windows, JoinOptions options) {
        TwoPhases<I, K, A, O> phases = new TwoPhases<>(OperatorNames.after(rows, name, options), fold);
        return phases.wire(
                rows,
                new Slices.OfWindows(windows),
                LocalFold.Flush.WHEN_DUE,
                new WindowGroupOperator<>(name, fold, windows, phases.claimBuffer()),
                fold.resultType());
    }
}
