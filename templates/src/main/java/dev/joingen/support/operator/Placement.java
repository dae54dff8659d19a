package dev.joingen.support.operator;

import dev.joingen.support.join.JoinOptions;
import java.util.Locale;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A step's place in a job. */
public record Placement<A, B, K, L, R, O>(Step<A, B, K, L, R, O> step, OperatorNames names) {
    public Placement(Step<A, B, K, L, R, O> step, StreamExecutionEnvironment environment, JoinOptions options) {
        this(step, new OperatorNames(step.name(), environment, options));
    }

    public StreamExecutionEnvironment environment() {
        return names.environment();
    }

    public JoinOptions options() {
        return names.options();
    }

    /** Gives the stream's operator its name, and a UID that ends in the role. */
    public <S extends DataStream<?>> S named(S stream, String role, String name) {
        return names.named(stream, role, name);
    }

    /** Names the operator that joins. */
    public <S extends DataStream<?>> S namedJoin(S stream, String role, String bound) {
        return named(stream, role, step.type().name().toLowerCase(Locale.ROOT) + " " + bound + " join");
    }

    public <T> TypeSerializer<T> serializer(TypeInformation<T> type) {
        return names.serializer(type);
    }

    public TypeSerializer<K> keys() {
        return serializer(step.keyType());
    }
}
