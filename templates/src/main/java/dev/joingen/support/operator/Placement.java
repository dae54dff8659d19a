package dev.joingen.support.operator;

import dev.joingen.support.JobException;
import dev.joingen.support.flink.ProgramConfig;
import dev.joingen.support.join.JoinOptions;
import java.util.Locale;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.CheckpointConfig;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A step's place in a job: its streams, and the names and UIDs of its operators. */
public record Placement<A, B, K, L, R, O>(
        Step<A, B, K, L, R, O> step, StreamExecutionEnvironment environment, JoinOptions options) {
    private static final Logger LOG = LoggerFactory.getLogger(Placement.class);

    public Placement {
        if (environment.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) != RuntimeExecutionMode.STREAMING) {
            throw new JobException(step.name() + " needs execution.runtime-mode: STREAMING, which runs finite inputs"
                    + " too. Batch mode reorders rows and keeps the state of one key only.");
        }
        alignCheckpoints(step.name(), environment);
    }

    /**
     * An unaligned checkpoint holds rows in flight, but not the watermarks between them. When those rows are dealt out anew for another
     * parallelism, a watermark can overtake them, and they are late or lost. Autoscalers rescale from checkpoints unasked.
     */
    private static void alignCheckpoints(String step, StreamExecutionEnvironment environment) {
        CheckpointConfig checkpoints = environment.getCheckpointConfig();
        if (!checkpoints.isUnalignedCheckpointsEnabled() || checkpoints.isForceUnalignedCheckpoints()) {
            return;
        }
        if (ProgramConfig.allows(environment.getConfiguration(), CheckpointingOptions.ENABLE_UNALIGNED.key())) {
            checkpoints.enableUnalignedCheckpoints(false);
            LOG.warn(
                    "{} turns unaligned checkpoints off, since rescaling from one can lose rows. To keep them in a job that is rescaled only from savepoints, set {}.",
                    step,
                    CheckpointingOptions.FORCE_UNALIGNED.key());
        } else {
            LOG.warn(
                    "{} may not turn the cluster's unaligned checkpoints off. Rescale it only from a savepoint, or it can lose rows.",
                    step);
        }
    }

    /** Gives the stream's operator its name, and a UID that ends in the role. */
    public <S extends DataStream<?>> S named(S stream, String role, String name) {
        stream.getTransformation().setName(step.name() + ": " + name);
        stream.getTransformation().setUid(options.uidFor(step.name()) + "." + role);
        return stream;
    }

    /** Names the operator that joins. */
    public <S extends DataStream<?>> S namedJoin(S stream, String role, String bound) {
        return named(stream, role, step.type().name().toLowerCase(Locale.ROOT) + " " + bound + " join");
    }

    public <T> TypeSerializer<T> serializer(TypeInformation<T> type) {
        return type.createSerializer(environment.getConfig().getSerializerConfig());
    }

    public TypeSerializer<K> keys() {
        return serializer(step.keyType());
    }
}
