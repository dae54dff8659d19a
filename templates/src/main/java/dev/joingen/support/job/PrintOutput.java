package dev.joingen.support.job;

import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.JsonLines;
import dev.joingen.support.format.RowShape;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;

/** Prints rows on standard output, a JSON object a line. */
public final class PrintOutput implements Destination {
    @Override
    public <T> void write(Job job, String role, DataStream<T> rows, SerializableSupplier<RowShape<T>> shape) {
        report(job, role, LineEncoder.of(role, rows, () -> new JsonLines<>(shape.get(), Conventions.STANDARD)));
    }

    /** With more than one subtask, Flink would put a number in front of each line. */
    @Override
    public void report(Job job, String role, DataStream<String> reports) {
        reports.print().setParallelism(1).name("print " + role).uid(role + ".print");
    }
}
