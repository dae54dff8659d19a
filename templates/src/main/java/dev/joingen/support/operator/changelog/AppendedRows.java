package dev.joingen.support.operator.changelog;

import dev.joingen.support.Change;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.operator.Step;
import org.apache.flink.streaming.api.datastream.DataStream;

/** The results of an unbounded step with {@code emit: append}. */
public final class AppendedRows {
    private AppendedRows() {}

    /** The changelog has nothing but additions. */
    public static <O> DataStream<O> of(Step<?, ?, ?, ?, ?, O> step, DataStream<Change<O>> changes) {
        DataStream<O> rows = changes.map(AppendedRows::row, step.resultType()).name(step.name() + ": rows");
        Wiring.followParallelism(rows, changes);
        return rows;
    }

    private static <O> O row(Change<O> change) {
        if (!change.adds()) {
            throw new IllegalStateException("a join that only appends has taken a result back");
        }
        return change.row();
    }
}
