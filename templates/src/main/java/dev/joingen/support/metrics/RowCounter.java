package dev.joingen.support.metrics;

import dev.joingen.support.input.Input;
import java.util.Locale;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** A number of rows, shown as a Flink metric and added up in an accumulator for the run's summary. */
public final class RowCounter {
    /** What became of the rows. */
    public enum Kind {
        READ,
        REJECTED,
        /** Another source gives the rows of their time. */
        SKIPPED,
        /** An expression threw for them after their source, and they went to the rejects. */
        FAILED,
        LATE,
        UNMATCHED,
        MATCHED,
        EXPIRED,
        /** A sink by primary key cannot be given them for now. */
        HELD_BACK,
        WRITTEN;

        /** The name of the accumulator, whose owner is an input, a join or an output. */
        public String accumulator(String owner) {
            return "joingen." + owner + "." + label();
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final Counter metric;
    private final LongCounter accumulator;

    public RowCounter(RuntimeContext context, Kind kind, String owner) {
        this(context, kind, owner, kind.accumulator(owner));
    }

    public RowCounter(RuntimeContext context, StepCount count) {
        this(context, count.kind(), count.owner(), count.accumulator());
    }

    private RowCounter(RuntimeContext context, Kind kind, String owner, String accumulatorName) {
        metric = context.getMetricGroup().addGroup("joingen").addGroup(owner).counter(kind.label());
        accumulator = context.getLongCounter(accumulatorName);
    }

    /** The metric of the rows that pass an input's filter and enter a step. */
    public static Counter in(MetricGroup metrics, Input<?> input) {
        return metrics.addGroup("joingen").addGroup(input.name()).counter("in");
    }

    public void add() {
        add(1);
    }

    /** A changelog's retraction counts as a negative number. */
    public void add(long rows) {
        metric.inc(rows);
        accumulator.add(rows);
    }
}
