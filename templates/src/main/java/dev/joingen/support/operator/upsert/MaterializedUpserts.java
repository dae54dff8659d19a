package dev.joingen.support.operator.upsert;

import dev.joingen.support.Change;
import dev.joingen.support.connector.Upserts;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.state.Ttl;
import java.time.Duration;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A changelog on its way to a sink that keeps one row for each primary key. */
public final class MaterializedUpserts<T> extends Upserts<T> {
    private final TypeSerializer<T> serializer;
    private final @Nullable Duration ttl;
    private boolean eachAtOnce;

    /** After the ttl, unless that is null, a key's rows leave the state as they do the join's. The sink keeps them. */
    public MaterializedUpserts(
            DataStream<Change<T>> changes,
            TypeInformation<T> type,
            SerializableSupplier<RowShape<T>> shape,
            @Nullable Duration ttl) {
        super(changes, shape);
        this.serializer = type.createSerializer(changes.getExecutionConfig().getSerializerConfig());
        this.ttl = ttl == null ? null : Ttl.over(ttl, changes);
    }

    /** Writes each change as it comes, and not at a checkpoint. */
    public MaterializedUpserts<T> eachAtOnce() {
        eachAtOnce = true;
        return this;
    }

    @Override
    public boolean deletes() {
        return true;
    }

    @Override
    protected DataStream<Change<T>> reduced(DataStream<Change<T>> keyed, String role, boolean transactional) {
        return keyed.transform(
                        "settle by primary key",
                        keyed.getType(),
                        new UpsertMaterializer<>(role, serializer, ttl, transactional, eachAtOnce))
                .uid(role + ".settle");
    }
}
