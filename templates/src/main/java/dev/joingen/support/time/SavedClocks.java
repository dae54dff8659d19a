package dev.joingen.support.time;

import java.util.List;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.runtime.state.StateInitializationContext;

/** A clock in operator state. Every subtask sees every other's, which it needs after a rescale. */
public final class SavedClocks {
    private final ListState<long[]> state;
    private final TaskInfo task;

    /** Sets the clock to what was saved. */
    public SavedClocks(StateInitializationContext context, TaskInfo task, JoinClock clock) throws Exception {
        this.task = task;
        this.state = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("clocks", LongPrimitiveArraySerializer.INSTANCE));
        for (long[] entry : state.get()) {
            JoinClock.Checkpoint saved = JoinClock.Checkpoint.of(entry);
            if (saved.concerns(task.getIndexOfThisSubtask(), task.getNumberOfParallelSubtasks())) {
                clock.restore(saved);
            }
        }
    }

    public void save(JoinClock clock) throws Exception {
        JoinClock.Checkpoint own = clock.save(task.getIndexOfThisSubtask(), task.getNumberOfParallelSubtasks());
        state.update(List.of(own.toArray()));
    }
}
