package dev.joingen.support.operator.upsert;

import dev.joingen.support.serial.UnreadableStateException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.apache.flink.runtime.state.StateInitializationContext;

/**
 * Divides a sink's changes into epochs, each of which is written once it is over. All subtasks end an epoch at the same barriers, so their numbers
 * agree after a rescale.
 */
final class Epochs {
    private static final int CURRENT = 0;
    private static final int OF_REBUILD = 1;
    private static final int REVISION = 2;

    /** The epoch before the first, which has what an earlier release had written. */
    static final long RELEASED = 0;

    private final ListState<long[]> saved;
    private final int revision;
    private final boolean hasNewRevision;
    private final long firstOfRun;

    /** The last epoch that was over at each barrier, by the number of its checkpoint, until that is complete. */
    private final NavigableMap<Long, Long> atBarriers = new TreeMap<>();

    private long current = RELEASED + 1;
    private long ofRebuild = -1;

    Epochs(StateInitializationContext context, int revision) throws Exception {
        this.revision = revision;
        saved = context.getOperatorStateStore()
                .getUnionListState(new ListStateDescriptor<>("epochs", LongPrimitiveArraySerializer.INSTANCE));
        long savedRevision = context.isRestored() ? 1 : revision;
        for (long[] subtask : saved.get()) {
            current = Math.max(current, subtask[CURRENT]);
            ofRebuild = subtask[OF_REBUILD];
            savedRevision = subtask[REVISION];
        }
        if (savedRevision > revision) {
            throw new UnreadableStateException(
                    "the state is of revision " + savedRevision + ", and the spec has revision " + revision
                            + ". To go back to an earlier query, give it a higher revision than the state's.");
        }
        hasNewRevision = savedRevision < revision;
        if (hasNewRevision) {
            ofRebuild = ++current;
        }
        firstOfRun = current;
    }

    /** Whether the state is of a lower revision, so that a rebuild begins now. */
    boolean hasNewRevision() {
        return hasNewRevision;
    }

    long current() {
        return current;
    }

    /** The epoch that has the whole result of the last rebuild, or a negative number if there was none. */
    long ofRebuild() {
        return ofRebuild;
    }

    /** The epoch that was open when the job last started. */
    long firstOfRun() {
        return firstOfRun;
    }

    void endCurrent() {
        current++;
    }

    void onBarrier(long checkpoint) {
        atBarriers.put(checkpoint, current - 1);
    }

    /** The last epoch that was over at the barrier of a checkpoint which is now complete. It is negative if this run had no such barrier. */
    long onComplete(long checkpoint) {
        Map.Entry<Long, Long> last = atBarriers.floorEntry(checkpoint);
        long epoch = last == null ? -1 : last.getValue();
        atBarriers.headMap(checkpoint, true).clear();
        return epoch;
    }

    void snapshot() throws Exception {
        saved.update(List.of(new long[] {current, ofRebuild, revision}));
    }
}
