package dev.joingen.support.operator;

import dev.joingen.support.JobException;
import dev.joingen.support.flink.ProgramConfig;
import dev.joingen.support.flink.Uids;
import dev.joingen.support.join.JoinOptions;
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

/**
 * Names the operators of one part of a job, such as a join step or an aggregate. Making one checks that the job's options suit them.
 *
 * @param prefix what their names and UIDs begin with
 */
public record OperatorNames(String prefix, StreamExecutionEnvironment environment, JoinOptions options) {
    private static final Logger LOG = LoggerFactory.getLogger(Placement.class);

    public OperatorNames {
        if (environment.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) != RuntimeExecutionMode.STREAMING) {
            throw new JobException(prefix + " needs execution.runtime-mode: STREAMING, which runs finite inputs"
                    + " too. Batch mode reorders rows and keeps the state of one key only.");
        }
        alignCheckpoints(prefix, environment);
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

    /** For operators that follow the stream. */
    public static OperatorNames after(DataStream<?> stream, String prefix, JoinOptions options) {
        return new OperatorNames(prefix, stream.getExecutionEnvironment(), options);
    }

    /** Gives the stream's operator its name, and a UID that ends in the role. */
    public <S extends DataStream<?>> S named(S stream, String role, String name) {
        stream.getTransformation().setName(prefix + ": " + name);
        stream.getTransformation().setUid(options.uidFor(prefix) + "." + role);
        if (prefix.endsWith(".1")) {
            Uids.alsoRestoreAsOnlyStep(stream.getTransformation());
        }
        return stream;
    }

    public <T> TypeSerializer<T> serializer(TypeInformation<T> type) {
        return type.createSerializer(environment.getConfig().getSerializerConfig());
    }
}
