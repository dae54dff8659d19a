package dev.joingen.support.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.JsonLines;
import dev.joingen.support.format.RowShape;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import org.apache.flink.util.function.SerializableSupplier;

/** Prints rows, a JSON object a line. It writes UTF-8 whatever the locale is, as JSON requires. */
public final class PrintOutput implements Destination {
    private final boolean toStandardError;

    public PrintOutput() {
        this(false);
    }

    private PrintOutput(boolean toStandardError) {
        this.toStandardError = toStandardError;
    }

    public static PrintOutput toStandardError() {
        return new PrintOutput(true);
    }

    @Override
    public <T> void write(Job job, String role, DataStream<T> rows, SerializableSupplier<RowShape<T>> shape) {
        report(job, role, LineEncoder.of(role, rows, () -> new JsonLines<>(shape.get(), Conventions.STANDARD)));
    }

    /** One subtask prints all lines, so that a changelog's stay in order. */
    @Override
    public void report(Job job, String role, DataStream<String> reports) {
        reports.flatMap(new Printer(toStandardError), Types.VOID)
                .setParallelism(1)
                .name("print " + role)
                .uid(role + ".print");
    }

    private record Printer(boolean toStandardError) implements FlatMapFunction<String, Void> {
        @Override
        public void flatMap(String line, Collector<Void> nothing) {
            (toStandardError ? System.err : System.out).writeBytes((line + System.lineSeparator()).getBytes(UTF_8));
        }
    }
}
