package dev.joingen.support.join;

import dev.joingen.support.JobException;
import dev.joingen.support.Wiring;
import dev.joingen.support.serial.SerializedType;
import dev.joingen.support.state.Timed;
import java.time.Duration;
import java.util.Locale;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.jspecify.annotations.Nullable;

/** Wires a step into a job, on the native operators. */
public final class NativeJoin<A, B, K, L extends Timed, R extends Timed, O> {
    /** The size of each subtask's write-behind buffer. */
    public static final ConfigOption<MemorySize> BUFFER_SIZE = ConfigOptions.key("joingen.buffer-size")
            .memoryType()
            .noDefaultValue()
            .withDescription("Heap for young rows, in each subtask of a join. By default an eighth of a slot's share"
                    + " of the heap, up to 64 MiB.");

    private final Step<A, B, K, L, R, O> step;
    private final DataStream<A> left;
    private final DataStream<B> right;
    private final JoinOptions options;
    private final @Nullable MemorySize bufferSize;

    public NativeJoin(Step<A, B, K, L, R, O> step, DataStream<A> left, DataStream<B> right, JoinOptions options) {
        this.step = step;
        this.left = left;
        this.right = right;
        this.options = options;
        this.bufferSize = left.getExecutionEnvironment().getConfiguration().get(BUFFER_SIZE);
    }

    public Joined<A, B, O> window(Windows windows) {
        return wire("window", new WindowOperator<>(step, windows, bufferSize));
    }

    public Joined<A, B, O> session(Duration gap) {
        return wire("session", new SessionOperator<>(step, gap.toMillis(), bufferSize));
    }

    /** Both ends are inclusive. */
    public Joined<A, B, O> interval(Duration from, Duration to) {
        return wire("interval", new IntervalOperator<>(step, from.toMillis(), to.toMillis(), bufferSize));
    }

    private Joined<A, B, O> wire(String bound, JoinOperator<A, B, K, L, R, O> operator) {
        if (left.getExecutionEnvironment().getConfiguration().get(ExecutionOptions.RUNTIME_MODE)
                != RuntimeExecutionMode.STREAMING) {
            throw new JobException(step.name() + " needs execution.runtime-mode: STREAMING, which runs finite inputs"
                    + " too. Batch mode reorders rows and keeps the state of one key only.");
        }
        String type = step.type().name().toLowerCase(Locale.ROOT);
        SingleOutputStreamOperator<O> rows = prepare(left, step.left(), "left")
                .connect(prepare(right, step.right(), "right"))
                .keyBy(new Arrival.Route<>(), new Arrival.Route<>(), step.keyType())
                .transform(step.name() + ": " + type + " " + bound + " join", step.resultType(), operator)
                .uid(options.uidOr(step.name()) + ".join");
        return options.lateRows()
                ? new Joined<>(rows, Gate.tag(step.left()), Gate.tag(step.right()))
                : new Joined<>(rows, null, null);
    }

    private <I, S extends Timed> DataStream<Arrival<I, K, S>> prepare(
            DataStream<I> rows, JoinSide<I, K, S> side, String position) {
        TypeSerializer<K> keys =
                step.keyType().createSerializer(rows.getExecutionConfig().getSerializerConfig());
        TypeInformation<Arrival<I, K, S>> type =
                new SerializedType<>(Arrival.class, new Arrival.Serializer<>(keys, side));
        SingleOutputStreamOperator<Arrival<I, K, S>> prepared = rows.flatMap(
                        new Arrival.Prepare<>(side, options.lateRows()), type)
                .name(step.name() + ": key " + side.name())
                .uid(options.uidOr(step.name()) + "." + position);
        Wiring.followParallelism(prepared, rows);
        return prepared;
    }
}
