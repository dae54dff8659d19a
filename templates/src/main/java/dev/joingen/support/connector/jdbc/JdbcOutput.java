package dev.joingen.support.connector.jdbc;

import dev.joingen.support.Change;
import dev.joingen.support.connector.ReportColumns;
import dev.joingen.support.connector.Upserts;
import dev.joingen.support.connector.WrittenRowCounter;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.job.Destination;
import dev.joingen.support.job.Job;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import org.apache.flink.api.connector.sink2.InitContext;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A {@code jdbc} sink. Flink's own takes one statement, so it could not both write and delete. */
public final class JdbcOutput extends JdbcTable<JdbcOutput> implements Destination {
    private static final long serialVersionUID = 1L;

    private static final Duration USUAL_BATCH_INTERVAL = Duration.ofSeconds(1);
    private static final Duration URGENT_BATCH_INTERVAL = Duration.ofMillis(200);

    private int batchRows = 1_000;
    private @Nullable Duration batchEvery;

    public JdbcOutput(String url) {
        super(url);
    }

    @Override
    JdbcOutput self() {
        return this;
    }

    /** The most rows in one transaction. */
    public JdbcOutput batchRows(int rows) {
        batchRows = rows;
        return this;
    }

    /** The longest that a row waits for its transaction. */
    public JdbcOutput batchEvery(Duration interval) {
        batchEvery = interval;
        return this;
    }

    /** At least once: the rows since the last checkpoint are written again after a failure. */
    @Override
    public <T> void write(Job job, String role, DataStream<T> rows, SerializableSupplier<RowShape<T>> shape) {
        sink(role, Change.inserts(WrittenRowCounter.counted(role, rows)), shape);
    }

    public <T> void upsert(Job job, String role, Upserts<T> result) {
        if (result.isUrgent() && batchEvery == null) {
            batchEvery = URGENT_BATCH_INTERVAL;
        }
        sink(role, result.byKey(job, new Upserts.Target(role, job.secrets().hiddenIn(place()), false)), result.shape());
    }

    @Override
    public void report(Job job, String role, DataStream<String> reports) {
        write(job, role, reports, () -> ReportColumns.shape(role));
    }

    private <T> void sink(String role, DataStream<Change<T>> changes, SerializableSupplier<RowShape<T>> shape) {
        changes.sinkTo(new Writers<>(this, shape)).name("write " + role).uid(role + ".jdbc");
    }

    private record Writers<T>(JdbcOutput table, SerializableSupplier<RowShape<T>> shape) implements Sink<Change<T>> {
        @Override
        public SinkWriter<Change<T>> createWriter(WriterInitContext context) throws IOException {
            return new JdbcWriter<>(
                    new BatchWriter<>(table, shape.get()),
                    table.batchRows,
                    Objects.requireNonNullElse(table.batchEvery, USUAL_BATCH_INTERVAL),
                    context.getProcessingTimeService(),
                    context.getTaskInfo().getNumberOfParallelSubtasks());
        }

        /** The form that Flink 1.20 requires but does not call, and 2.x has dropped. */
        @SuppressWarnings({"deprecation", "unused", "DoNotCallSuggester", "EffectivelyPrivate"})
        public SinkWriter<Change<T>> createWriter(InitContext context) {
            throw new UnsupportedOperationException("Flink calls the other form");
        }
    }
}
