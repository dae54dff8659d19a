package dev.joingen.support.operator.upsert;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.connector.SinkKeys;
import dev.joingen.support.connector.Upserts;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.job.Job;
import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.Projections;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.Ttl;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableFunction;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A changelog on its way to a sink that keeps one row for each primary key. */
public final class MaterializedUpserts<T> extends Upserts<T> {
    private final TypeInformation<T> type;
    private final TypeSerializer<T> serializer;
    private final @Nullable Duration ttl;
    private final Set<UpsertMaterializer.Trait> traits = EnumSet.noneOf(UpsertMaterializer.Trait.class);
    private @Nullable SerializableFunction<T, T> completion;

    /** After the ttl, unless that is null, a key's rows leave the state as they do the join's. The sink keeps them. */
    public MaterializedUpserts(
            DataStream<Change<T>> changes,
            TypeInformation<T> type,
            SerializableSupplier<RowShape<T>> shape,
            @Nullable Duration ttl) {
        super(changes, shape);
        this.type = type;
        this.serializer = type.createSerializer(changes.getExecutionConfig().getSerializerConfig());
        this.ttl = ttl == null ? null : Ttl.over(ttl, changes);
    }

    /** Writes each change as it comes, and not at a checkpoint. */
    public MaterializedUpserts<T> eachAtOnce() {
        traits.add(UpsertMaterializer.Trait.EACH_AT_ONCE);
        return this;
    }

    /** The changelog's watermarks are those of {@code LoadSignal}. Nothing is written until it is loaded. */
    public MaterializedUpserts<T> afterLoad() {
        traits.add(UpsertMaterializer.Trait.SIGNALS_LOAD);
        return this;
    }

    /** No two rows of the result share a primary key, so a row that has been written need not be kept. */
    public MaterializedUpserts<T> withUniqueKey() {
        traits.add(UpsertMaterializer.Trait.UNIQUE_KEY);
        return this;
    }

    /** The function fills in the columns that have the current time. They do not count when a row is compared with what the sink has. */
    public MaterializedUpserts<T> completedBy(SerializableFunction<T, T> function) {
        completion = function;
        return this;
    }

    @Override
    public boolean deletes() {
        return true;
    }

    @Override
    public boolean isUrgent() {
        return traits.contains(UpsertMaterializer.Trait.EACH_AT_ONCE);
    }

    @Override
    protected DataStream<Change<T>> reduced(Job job, DataStream<Change<T>> whole, Target sink) {
        SinkKeys<T> keys = new SinkKeys<>(shape());
        DataStream<Change<T>> settled = Projections.rows(
                        "key " + sink.role(),
                        whole,
                        change -> new Keyed<>(keys.of(change.row()), change),
                        Keyed.type(StringSerializer.INSTANCE, Change.serializer(serializer)))
                .keyBy(change -> requireNonNull(change.key()), Types.STRING)
                .transform(
                        "settle by primary key",
                        whole.getType(),
                        new UpsertMaterializer<>(
                                sink,
                                serializer,
                                shape(),
                                ttl,
                                traits,
                                job.revision(),
                                BufferSize.claim(job.environment())))
                .uid(sink.role() + ".settle");
        return completion == null ? settled : Projections.changes("complete " + sink.role(), settled, completion, type);
    }
}
