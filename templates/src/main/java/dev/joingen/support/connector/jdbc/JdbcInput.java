package dev.joingen.support.connector.jdbc;

import dev.joingen.support.Change;
import dev.joingen.support.connector.History;
import dev.joingen.support.connector.Reading;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.input.Input;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.SourceRecord;
import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.JoinSide;
import dev.joingen.support.time.Watermarks;
import java.time.Duration;
import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;

/** A {@code jdbc} source. */
public final class JdbcInput extends JdbcTable<JdbcInput> implements History.Part {
    private static final long serialVersionUID = 1L;

    private transient History history = History.NONE;

    public JdbcInput(String url) {
        super(url);
    }

    @Override
    JdbcInput self() {
        return this;
    }

    public JdbcInput after(History earlier) {
        history = earlier;
        return this;
    }

    /** The table's rows. They are in no order of time, so the watermark waits for their end. */
    public <T> DataStream<T> read(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return stream(job, Reading.ofRows(input, shape));
    }

    /** The same as insertions. */
    public <T> DataStream<Change<T>> changes(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return stream(job, Reading.ofChanges(input, shape));
    }

    private <T, E> DataStream<E> stream(Job job, Reading<T, E> reading) {
        Input<E> input = reading.elements();
        return job.admit(
                input,
                history.thenRead(job, reading, asHistory(job, reading), WatermarkStrategy.noWatermarks(), true)
                        .assignTimestampsAndWatermarks(Watermarks.heldBack(input, SourceRecord<E>::row))
                        .name("time " + input.name())
                        .uid(input.name() + ".time"));
    }

    @Override
    public <T, E> Source<SourceRecord<E>, ?, ?> asHistory(Job job, Reading<T, E> reading) {
        return new TableSource<>(this, reading);
    }

    public <T> LookupTable<T> lookup(SerializableSupplier<RowShape<T>> shape) {
        return new Lookup<>(this, shape, List.of());
    }

    /** The same for a join's side, whose key also finds a {@code char(n)} with its padding. */
    public <T> LookupTable<T> lookup(JoinSide<T, ?, ?> side, SerializableSupplier<RowShape<T>> shape) {
        return new Lookup<>(this, shape, side.keyFields());
    }

    private record Lookup<T>(JdbcInput source, SerializableSupplier<RowShape<T>> shape, List<String> keyFields)
            implements LookupTable<T> {
        @Override
        public Session<T> open(Duration timeout) {
            return new JdbcSession<>(source, shape.get(), keyFields, timeout);
        }

        @Override
        public boolean findsKeys() {
            return true;
        }
    }
}
