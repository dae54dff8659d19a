package dev.joingen.support.job;

import dev.joingen.support.metrics.RowCounter;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/** Counts an input's records, passes on its rows, and reports the rest or fails the job with the first of them. */
final class RejectRouter<T> extends RejectOutlet<SourceRecord<T>, T> {

    private static final long serialVersionUID = 1L;

    private final String input;

    private transient RowCounter read;
    private transient RowCounter rejected;
    private transient @Nullable ListAccumulator<String> stops;

    RejectRouter(String input, boolean reportsRejects) {
        super(reportsRejects);
        this.input = input;
    }

    @Override
    public void open() throws Exception {
        super.open();
        read = new RowCounter(getRuntimeContext(), RowCounter.Kind.READ, input);
        rejected = new RowCounter(getRuntimeContext(), RowCounter.Kind.REJECTED, input);
    }

    @Override
    public void processElement(StreamRecord<SourceRecord<T>> element) {
        SourceRecord<T> record = element.getValue();
        if (record.stop() != null) {
            noteStop(record.stop());
            return;
        }
        read.add();
        SourceRecord.Rejected reject = record.rejected();
        if (reject == null) {
            output.collect(element.replace(record.row()));
            return;
        }
        rejected.add();
        if (!reportsRejects) {
            throw reject.failure();
        }
        report(input, reject);
    }

    private void noteStop(String position) {
        if (stops == null) {
            stops = new ListAccumulator<>();
            getRuntimeContext().addAccumulator(stopsOf(input), stops);
        }
        stops.add(position);
    }

    /** The name of the accumulator that lists where the input's source has ended. */
    static String stopsOf(String input) {
        return "joingen." + input + ".stops";
    }
}
