package dev.joingen.support.job;

import dev.joingen.support.input.Input;
import dev.joingen.support.input.RowChecks;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Counts an input's records, passes on its rows, and reports the rest or fails the job with the first of them. */
final class RejectRouter<T> extends RejectOutlet<SourceRecord<T>, T> {

    private static final long serialVersionUID = 1L;

    private final Input<T> input;
    private final boolean stamps;

    private transient InputCounts<T> counts;
    private transient @Nullable ListAccumulator<String> stops;

    /** With {@code stamps}, each row gets its own time as its timestamp, even if it has moved no watermark. A history's rows always do. */
    RejectRouter(Input<T> input, boolean reportsRejects, boolean stamps) {
        super(reportsRejects);
        this.stamps = stamps;
        this.input = input;
    }

    @Override
    public void open() throws Exception {
        super.open();
        counts = new InputCounts<>(input, getRuntimeContext());
    }

    @Override
    public void processElement(StreamRecord<SourceRecord<T>> element) {
        SourceRecord<T> record = element.getValue();
        if (record.stop() != null) {
            noteStop(record.stop());
            return;
        }
        T row = record.row();
        if (row != null) {
            counts.add(row);
            output.collect(
                    stamps || record.history() > 0
                            ? element.replace(row, RowChecks.timestamp(input.time(row)))
                            : element.replace(row));
            return;
        }
        SourceRecord.Rejected reject = record.rejected();
        if (reject == null) {
            counts.addSkipped();
            return;
        }
        counts.addRejected();
        if (!reportsRejects) {
            throw reject.failure();
        }
        report(input.name(), reject);
    }

    private void noteStop(String position) {
        if (stops == null) {
            stops = new ListAccumulator<>();
            getRuntimeContext().addAccumulator(stopsOf(input.name()), stops);
        }
        stops.add(position);
    }

    /** The name of the accumulator that lists where the input's source has ended. */
    static String stopsOf(String input) {
        return "joingen." + input + ".stops";
    }
}
