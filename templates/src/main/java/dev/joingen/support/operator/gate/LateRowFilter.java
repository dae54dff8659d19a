package dev.joingen.support.operator.gate;

import dev.joingen.support.flink.Wiring;
import dev.joingen.support.input.Input;
import dev.joingen.support.join.JoinOptions;
import dev.joingen.support.operator.JoinStreams;
import dev.joingen.support.operator.Placement;
import dev.joingen.support.operator.Step;
import dev.joingen.support.time.LateRowOperator;
import dev.joingen.support.time.Timing;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Sets an input's late rows aside where a chain begins with lookups, so that none is late for the timed step after them. */
public final class LateRowFilter<I> extends LateRowOperator<I, I> {
    private static final long serialVersionUID = 1L;

    private LateRowFilter(Input<I> input, Timing timing, boolean lateRows) {
        super(input, timing, lateRows);
    }

    /** The timing is that of the first timed step. */
    public static <I> JoinStreams<I, I, I> of(
            Step<I, ?, ?, ?, ?, ?> step, DataStream<I> rows, Timing timing, JoinOptions options) {
        Input<I> input = step.left();
        SingleOutputStreamOperator<I> onTime =
                rows.transform("gate", input.type(), new LateRowFilter<>(input, timing, options.lateRows()));
        Wiring.followParallelism(Wiring.chained(onTime), rows);
        new Placement<>(step, rows.getExecutionEnvironment(), options).named(onTime, "gate", "set late rows aside");
        return JoinStreams.of(onTime, input, input, options);
    }

    @Override
    public void processElement(StreamRecord<I> record) {
        I row = record.getValue();
        if (input.accepts(row) && admits(row)) {
            output.collect(record);
        }
    }
}
