package dev.joingen.support.join;

import dev.joingen.support.JobException;
import java.util.Locale;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A step's place in a job: its streams, and the names and UIDs of its operators. */
public record Placement<A, B, K, L, R, O>(
        Step<A, B, K, L, R, O> step, StreamExecutionEnvironment environment, JoinOptions options) {
    public Placement {
        if (environment.getConfiguration().get(ExecutionOptions.RUNTIME_MODE) != RuntimeExecutionMode.STREAMING) {
            throw new JobException(step.name() + " needs execution.runtime-mode: STREAMING, which runs finite inputs"
                    + " too. Batch mode reorders rows and keeps the state of one key only.");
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
