package dev.joingen.support.state;

import dev.joingen.support.serial.UnreadableStateException;
import org.apache.flink.api.common.state.BroadcastState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.base.IntSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;

/** The marker in an operator's state that says which format it has. State formats 1 and 2 have none. */
public final class StateFormat {
    private static final int CURRENT = 3;
    private static final String NAME = "state format";

    private StateFormat() {}

    /** Returns whether the operator goes on from state without the marker, and sets the marker for its next checkpoint. */
    public static boolean restoresRelease(StateInitializationContext context) throws Exception {
        // Every subtask gets broadcast state back, at any parallelism.
        BroadcastState<String, Integer> marker = context.getOperatorStateStore()
                .getBroadcastState(new MapStateDescriptor<>(NAME, StringSerializer.INSTANCE, IntSerializer.INSTANCE));
        Integer saved = marker.get(NAME);
        if (saved != null && saved > CURRENT) {
            throw new UnreadableStateException(
                    "the state has format " + saved + ", but this job reads formats up to " + CURRENT);
        }
        marker.put(NAME, CURRENT);
        return context.isRestored() && saved == null;
    }
}
