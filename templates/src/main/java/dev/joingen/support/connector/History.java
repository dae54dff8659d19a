package dev.joingen.support.connector;

import dev.joingen.support.job.Job;
import dev.joingen.support.job.SourceRecord;
import java.time.Instant;
import java.util.Optional;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** The finite sources that an input reads before its last one. */
public interface History {
    /** For an input that has one source. */
    History NONE = new History() {};

    /** A source that can be one of them. */
    interface Part {
        <T, E> Source<SourceRecord<E>, ?, ?> asHistory(Job job, Reading<T, E> reading);

        /** Whether its splits have an order, which one reader can keep by asking for one after another. */
        default boolean hasOrder() {
            return true;
        }
    }

    /** The time from which the last source gives the rows, if one of the earlier ones has an {@code until}. */
    default Optional<Instant> end() {
        return Optional.empty();
    }

    /** Adds the input's source to the job. With {@code inOneSubtask}, all its records stay in their order. */
    default <T, E> SingleOutputStreamOperator<SourceRecord<E>> thenRead(
            Job job,
            Reading<T, E> reading,
            Source<SourceRecord<E>, ?, ?> last,
            WatermarkStrategy<SourceRecord<E>> watermarks,
            boolean inOneSubtask) {
        String name = reading.input().name();
        SingleOutputStreamOperator<SourceRecord<E>> records = job.environment()
                .fromSource(last, watermarks, "read " + name, SourceRecord.type(reading.elements()))
                .uid(name + ".source");
        return inOneSubtask ? records.setParallelism(1) : records;
    }
}
