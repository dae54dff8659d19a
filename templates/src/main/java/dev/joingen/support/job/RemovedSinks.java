package dev.joingen.support.job;

import dev.joingen.support.JobException;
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
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets a job go on from a savepoint although a sink has been removed, or replaced by one of another kind. Flink would refuse to
 * drop the old sink's state, which the savepoint of a stop has no more use for. Any other state that is left over is still refused.
 */
final class RemovedSinks {
    private static final Logger LOG = LoggerFactory.getLogger(RemovedSinks.class);

    private RemovedSinks() {}

    static void drop(StreamExecutionEnvironment environment) {
        String path = environment.getConfiguration().get(StateRecoveryOptions.SAVEPOINT_PATH);
        CheckpointMetadata savepoint = path == null ? null : read(path);
        if (savepoint == null
                || environment.getConfiguration().get(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE)) {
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
        left.removeAll(ids(graph));
        if (!left.isEmpty() && sinks(uids).containsAll(left)) {
            if (!isOfAStop(savepoint)) {
                throw new JobException(
                        "The job had a sink that it no longer has, and was not stopped with this savepoint or checkpoint, so that sink may have rows yet to commit."
                                + " Restore it with the old sink, stop the job with a savepoint, and go on from that one.");
            }
            Console.say("The savepoint has the state of a sink that the job no longer has, which is dropped.");
            environment.configure(new Configuration().set(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE, true));
        }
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
        // On Flink 1.20, only a graph tells the id that a UID stands for.
        StreamExecutionEnvironment scratch = new StreamExecutionEnvironment(new Configuration());
        DataStream<Long> source = scratch.fromSequence(0, 0);
        Stream.concat(Stream.of("output", "late", "rejects"), named)
                .distinct()
                .flatMap(role -> Stream.of(".file", ".kafka", ".jdbc").map(role::concat))
                .flatMap(uid -> Stream.of(uid, "Sink Committer: " + uid))
                .forEach(uid -> source.filter(number -> true).uid(uid));
        return ids(scratch.getStreamGraph());
    }

    private static Set<OperatorID> ids(StreamGraph graph) {
        return new StreamGraphHasherV2()
                .traverseStreamGraphAndGenerateHashes(graph).values().stream()
                        .map(OperatorID::new)
                        .collect(Collectors.toSet());
    }

    private static @Nullable CheckpointMetadata read(String path) {
        try (DataInputStream in = new DataInputStream(AbstractFsCheckpointStorageAccess.resolveCheckpointPointer(path)
                .getMetadataHandle()
                .openInputStream())) {
            return Checkpoints.loadCheckpointMetadata(in, RemovedSinks.class.getClassLoader(), path);
        } catch (IOException e) {
            LOG.info(
                    "The savepoint cannot be read where the job is submitted, so Flink alone decides whether it fits.",
                    e);
            return null;
        }
    }
}
