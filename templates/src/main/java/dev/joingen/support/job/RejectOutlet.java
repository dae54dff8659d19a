package dev.joingen.support.job;

import dev.joingen.support.DataException;
import dev.joingen.support.Rejects;
import dev.joingen.support.format.Json;
import dev.joingen.support.metrics.RowCounter;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/** Sends reports to the job's rejects: its own, and those of all expressions that throw in its task. */
class RejectOutlet<I, O> extends AbstractStreamOperator<O> implements OneInputStreamOperator<I, O> {
    private static final long serialVersionUID = 1L;

    static final OutputTag<String> REJECTS = new OutputTag<>("rejects", Types.STRING);

    final boolean reportsRejects;
    private transient @Nullable RowCounter failed;

    RejectOutlet(boolean reportsRejects) {
        this.reportsRejects = reportsRejects;
    }

    @Override
    public void open() throws Exception {
        super.open();
        if (reportsRejects) {
            Rejects.sendTo(this::report);
        }
    }

    @Override
    public void processElement(StreamRecord<I> record) {}

    private void report(DataException.FailedExpression expression) {
        if (failed == null) {
            failed = new RowCounter(getRuntimeContext(), RowCounter.Kind.FAILED, "expressions");
        }
        failed.add();
        report(expression.inputs(), new SourceRecord.Rejected(expression.at(), expression.error(), expression.row()));
    }

    final void report(String input, SourceRecord.Rejected reject) {
        Map<String, Object> report = new LinkedHashMap<>();
        report.put("input", input);
        report.put("at", reject.at());
        report.put("error", reject.error());
        report.put("raw", reject.raw());
        output.collect(REJECTS, new StreamRecord<>(Json.write(report)));
    }
}
