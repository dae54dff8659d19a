package dev.joingen.support.state;

import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.jspecify.annotations.Nullable;

/** How much heap a subtask of a join has for its young rows. */
public final class BufferSize {
    public static final ConfigOption<MemorySize> OPTION = ConfigOptions.key("joingen.buffer-size")
            .memoryType()
            .noDefaultValue()
            .withDescription(
                    "Heap for young rows, in each subtask of a join. By default an eighth of a slot's share of the heap, up to 64 MiB.");

    private static final long LARGEST_DEFAULT = 64L << 20;

    private BufferSize() {}

    /** The size that the job sets, or null. */
    public static @Nullable MemorySize of(StreamExecutionEnvironment environment) {
        return environment.getConfiguration().get(OPTION);
    }

    public static long bytes(@Nullable MemorySize set, AbstractStreamOperator<?> operator) {
        if (set != null) {
            return set.getBytes();
        }
        int slots = operator.getContainingTask()
                .getEnvironment()
                .getTaskManagerInfo()
                .getConfiguration()
                .get(TaskManagerOptions.NUM_TASK_SLOTS);
        return Math.min(LARGEST_DEFAULT, Runtime.getRuntime().maxMemory() / 8 / Math.max(1, slots));
    }
}
