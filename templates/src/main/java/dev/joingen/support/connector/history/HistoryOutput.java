package dev.joingen.support.connector.history;

import dev.joingen.support.job.SourceRecord;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceOutput;

/** Marks a history's records as such. Its rows may be in any order, so time stands still, and the subtask never counts as idle. */
final class HistoryOutput<T> implements ReaderOutput<SourceRecord<T>> {
    /** The records go through the output of a split, whose watermarks end with the history. */
    private static final String SPLIT = "history";

    private final ReaderOutput<SourceRecord<T>> reader;
    private final SourceOutput<SourceRecord<T>> records;
    private final int number;

    HistoryOutput(ReaderOutput<SourceRecord<T>> reader, int indexOfSource) {
        this.reader = reader;
        this.records = reader.createOutputForSplit(SPLIT);
        this.number = indexOfSource + 1;
    }

    @Override
    public void collect(SourceRecord<T> record) {
        records.collect(record.inHistory(number));
    }

    @Override
    public void collect(SourceRecord<T> record, long timestamp) {
        collect(record);
    }

    @Override
    public void emitWatermark(Watermark watermark) {}

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}

    @Override
    public SourceOutput<SourceRecord<T>> createOutputForSplit(String split) {
        return this;
    }

    /** Flink has an output for every split that a reader gets. A split that ends while its output is active would keep the subtask from ever going idle. */
    @Override
    public void releaseOutputForSplit(String split) {
        reader.markActive();
        reader.createOutputForSplit(split).markIdle();
        reader.releaseOutputForSplit(split);
    }

    void close() {
        releaseOutputForSplit(SPLIT);
    }
}
