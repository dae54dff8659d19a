package dev.joingen.support.job;

import dev.joingen.support.format.Json;
import dev.joingen.support.metrics.RowCounter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Counts an input's records, passes on its rows, and reports the rest or fails the job with the first of them. */
final class RejectRouter<T> extends ProcessFunction<SourceRecord<T>, T> {
    static final OutputTag<String> REJECTS = new OutputTag<>("rejects", Types.STRING);

    private static final long serialVersionUID = 1L;

    private final String input;
    private final boolean reportsRejects;
    private transient RowCounter read;
    private transient RowCounter rejected;
    private transient @Nullable ListAccumulator<String> stops;

    RejectRouter(String input, boolean reportsRejects) {
        this.input = input;
        this.reportsRejects = reportsRejects;
    }

    @Override
    public void open(OpenContext context) {
        read = new RowCounter(getRuntimeContext(), RowCounter.Kind.READ, input);
        rejected = new RowCounter(getRuntimeContext(), RowCounter.Kind.REJECTED, input);
    }

    @Override
    public void processElement(SourceRecord<T> record, Context context, Collector<T> out) {
        if (record.stop() != null) {
            noteStop(record.stop());
            return;
        }
        read.add();
        SourceRecord.Rejected reject = record.rejected();
        if (reject == null) {
            out.collect(record.row());
            return;
        }
        rejected.add();
        if (!reportsRejects) {
            throw reject.failure();
        }
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("input", input);
        report.put("at", reject.at());
        report.put("error", reject.error());
        report.put("raw", reject.raw());
        context.output(REJECTS, Json.write(report));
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
