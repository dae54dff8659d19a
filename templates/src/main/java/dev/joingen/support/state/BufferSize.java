package dev.joingen.support.state;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/**
 * How much heap each subtask of an operator has for its rows. Unless the job sets it, the job's operators share a quarter of a slot's heap.
 *
 * @param operators how many share it. They are all counted by the time that Flink serializes the first.
 */
public record BufferSize(@Nullable MemorySize set, AtomicInteger operators) implements Serializable {
    public static final ConfigOption<MemorySize> OPTION = ConfigOptions.key("joingen.buffer-size")
            .memoryType()
            .noDefaultValue()
            .withDescription(
                    "Heap for rows, in each subtask of each step. By default the steps share a quarter of a slot's heap, and one gets at most half of that.");

    /** A checkpoint writes all changed objects while its barrier waits. */
    private static final long MOST_FOR_OBJECTS_BY_DEFAULT = 56L << 20;

    private static final Map<StreamExecutionEnvironment, AtomicInteger> OPERATORS =
            Collections.synchronizedMap(new WeakHashMap<>());

    /** Counts one more operator in the job. */
    public static BufferSize claim(StreamExecutionEnvironment environment) {
        AtomicInteger operators = OPERATORS.computeIfAbsent(environment, absent -> new AtomicInteger());
        operators.incrementAndGet();
        return new BufferSize(environment.getConfiguration().get(OPTION), operators);
    }

    public static BufferSize of(long bytes) {
        return new BufferSize(new MemorySize(bytes), new AtomicInteger(1));
    }

    /** Also makes it the operator's metric {@code bufferSize}. */
    public long bytes(AbstractStreamOperator<?> operator) {
        int slots = operator.getContainingTask()
                .getEnvironment()
                .getTaskManagerInfo()
                .getConfiguration()
                .get(TaskManagerOptions.NUM_TASK_SLOTS);
        long bytes = bytes(Runtime.getRuntime().maxMemory() / Math.max(1, slots));
        operator.getMetricGroup().addGroup("joingen").gauge("bufferSize", () -> bytes);
        return bytes;
    }

    long bytes(long heapOfSlot) {
        return set != null ? set.getBytes() : heapOfSlot / 4 / Math.max(2, operators.get());
    }

    /** So many quarters of an operator's {@link #bytes}, for decoded objects. The rest is for logs. */
    public long partForObjects(long bytes, int quarters) {
        long part = bytes / 4 * quarters;
        return set != null ? part : Math.min(MOST_FOR_OBJECTS_BY_DEFAULT, part);
    }
}
