package dev.joingen.support.operator.upsert;

import dev.joingen.support.Change;
import dev.joingen.support.connector.SinkKeys;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.operator.Stamped;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** What a sink has for each key, as a digest with the epoch in which it was written. It writes only what differs from that. */
final class SinkContents<T> {
    private final Table<String, String, Stamped<Long>> digests;
    private final RowDigest<T> digest;
    private final Function<String, T> rowOfKey;
    private final Epochs epochs;
    private final Consumer<Change<T>> sink;
    private boolean hasDeletedLeftovers;

    SinkContents(
            SelfKeyedOperator<?> operator,
            SerializableSupplier<RowShape<T>> shape,
            String place,
            Epochs epochs,
            Consumer<Change<T>> sink)
            throws Exception {
        this.digests = operator.checkpointed(Table.withoutNames(
                operator, "digests", new Stamped.Serializer<>(LongSerializer.INSTANCE), operator.blocks()));
        this.digest = new RowDigest<>(shape.get(), place);
        this.rowOfKey = new SinkKeys<>(shape).rows();
        this.epochs = epochs;
        this.sink = sink;
    }

    /** Forgets the keys that were last written at this time or before. A rebuild needs them all, to delete those that it does not have. */
    void expireThrough(long time) {
        if (hasDeletedLeftovers || epochs.ofRebuild() < 0) {
            digests.expireThrough(time);
        }
    }

    /** Records what an earlier run has written. A null row stands for any row, or none. */
    void assume(String key, @Nullable T row, long now) throws Exception {
        digests.put(key, 0, "", now, new Stamped<>(Epochs.RELEASED, row == null ? RowDigest.UNKNOWN : digest.of(row)));
    }

    boolean has(String key) throws Exception {
        return digests.hasAny(key, 0);
    }

    /**
     * Writes the row, unless the sink is known to have it. A job that is restored from an old savepoint has a sink that is further on. So a digest from
     * before the restore counts only in a rebuild.
     */
    void write(String key, T row, long epoch, long now) throws Exception {
        long hash = digest.of(row);
        TableEntry<String, String, Stamped<Long>> known = digests.get(key, 0, "");
        boolean isThere = known != null
                && Objects.equals(known.value().row(), hash)
                && (known.value().time() >= epochs.firstOfRun() || epoch == epochs.ofRebuild());
        digests.put(key, 0, "", now, new Stamped<>(epoch, hash));
        if (!isThere) {
            sink.accept(new Change<>(RowKind.UPDATE_AFTER, row));
        }
    }

    /** Outside a rebuild it deletes an unknown key too, which a job before this one may have written. */
    void delete(String key, T row, long epoch) throws Exception {
        if (digests.remove(key, 0, "") || epoch != epochs.ofRebuild()) {
            sink.accept(Change.delete(row));
        }
    }

    /** Once a rebuild has been written, deletes the keys that it did not have. It looks at so many more, and returns whether it is done. */
    boolean deleteLeftovers(long mostKeys) throws Exception {
        hasDeletedLeftovers = hasDeletedLeftovers
                || epochs.ofRebuild() < 0
                || digests.removeIf(Long.MAX_VALUE, (int) Math.min(Integer.MAX_VALUE, mostKeys), entry -> {
                    boolean isGone = entry.value().time() < epochs.ofRebuild();
                    if (isGone) {
                        sink.accept(Change.delete(rowOfKey.apply(entry.key())));
                    }
                    return isGone;
                });
        return hasDeletedLeftovers;
    }
}
