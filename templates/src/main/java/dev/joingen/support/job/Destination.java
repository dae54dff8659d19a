package dev.joingen.support.job;

import dev.joingen.support.format.RowShape;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;

/** A sink of the spec. The role, such as {@code output} or {@code late}, names its operators. */
public interface Destination {
    <T> void write(Job job, String role, DataStream<T> rows, SerializableSupplier<RowShape<T>> shape);

    /** Writes reports of late or rejected rows, each already a JSON object. */
    void report(Job job, String role, DataStream<String> reports);
}
