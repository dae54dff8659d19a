package dev.joingen.support.job;

import dev.joingen.support.JobException;
import dev.joingen.support.flink.Uids;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.state.filesystem.AbstractFsCheckpointStorageAccess;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets a job go on from a savepoint that has state for which it has no use: that of a lower revision, or that of a sink which has been removed.
 * Flink would refuse to drop it. Any other state that is left over is still refused.
 */
final class UnclaimedState {
    private static final Logger LOG = LoggerFactory.getLogger(UnclaimedState.class);

    private UnclaimedState() {}

    /** The savepoint is that of {@link #read}. */
    static void dropIfObsolete(
            StreamExecutionEnvironment environment, @Nullable CheckpointMetadata savepoint, int revision) {
        String path = environment.getConfiguration().get(StateRecoveryOptions.SAVEPOINT_PATH);
        if (path == null || environment.getConfiguration().get(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE)) {
            return;
        }

        if (savepoint == null) {
            // The Kubernetes operator may give a mere placeholder, and leave it to Flink to find the last checkpoint.
            if (revision > 1) {
                allowDropping(environment);
            }
            return;
        }
        Set<OperatorID> left = savepoint.getOperatorStates().stream()
                .filter(operator -> operator.getCoordinatorState() != null
                        || operator.getStates().stream().anyMatch(OperatorSubtaskState::hasState))
                .map(OperatorState::getOperatorID)
                .collect(Collectors.toCollection(HashSet::new));
        StreamGraph graph = environment.getStreamGraph(false);
        List<String> uids = graph.getStreamNodes().stream()
                .map(StreamNode::getTransformationUID)
                .filter(Objects::nonNull)
                .toList();
        Set<OperatorID> ownOfRevision = Uids.idsOf(Revision.ownOf(uids, revision).stream());
        if (revision > 1
                && savepoint.getOperatorStates().stream()
                        .map(OperatorState::getOperatorID)
                        .noneMatch(ownOfRevision::contains)) {
            Console.say(
                    "The state is of another revision, so the job reads its sources again, and then writes what differs.");
            allowDropping(environment);
            return;
        }
        left.removeAll(Uids.idsIn(graph));
        if (!left.isEmpty() && sinks(uids).containsAll(left)) {
            if (!isOfAStop(savepoint)) {
                throw new JobException(
                        "The job had a sink that it no longer has, and was not stopped with this savepoint or checkpoint, so that sink may have rows yet to commit."
                                + " Restore it with the old sink, stop the job with a savepoint, and go on from that one.");
            }
            Console.say("The savepoint has the state of a sink that the job no longer has, which is dropped.");
            allowDropping(environment);
        }
    }

    private static void allowDropping(StreamExecutionEnvironment environment) {
        environment.configure(new Configuration().set(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE, true));
    }

    /** Flink has sinks commit at the savepoint of a stop, but not at one that is taken while the job goes on. */
    private static boolean isOfAStop(CheckpointMetadata savepoint) {
        return savepoint.getCheckpointProperties() != null
                && savepoint.getCheckpointProperties().isSynchronous();
    }

    /** The operators with state that a file, Kafka or JDBC sink can have. */
    private static Set<OperatorID> sinks(List<String> uids) {
        Stream<String> named = uids.stream()
                .filter(uid -> uid.matches("output\\..*\\.(file|kafka|jdbc|print|encode)"))
                .map(uid -> uid.substring(0, uid.lastIndexOf('.')));
        return Uids.idsOf(Stream.concat(Stream.of("output", "late", "rejects", "ledger"), named)
                .distinct()
                .flatMap(role ->
                        Stream.of(".file", ".success", ".kafka", ".jdbc").map(role::concat))
                .flatMap(uid -> Stream.of(uid, "Sink Committer: " + uid)));
    }

    /** The snapshot that the job starts from. Null if it has none, or if that cannot be read here. */
    static @Nullable CheckpointMetadata read(StreamExecutionEnvironment environment) {
        String path = environment.getConfiguration().get(StateRecoveryOptions.SAVEPOINT_PATH);
        if (path == null) {
            return null;
        }
        try (DataInputStream in = new DataInputStream(AbstractFsCheckpointStorageAccess.resolveCheckpointPointer(path)
                .getMetadataHandle()
                .openInputStream())) {
            return Checkpoints.loadCheckpointMetadata(in, UnclaimedState.class.getClassLoader(), path);
        } catch (IOException e) {
            LOG.info(
                    "The savepoint cannot be read where the job is submitted, so Flink alone decides whether it fits.",
                    e);
            return null;
        }
    }
}
