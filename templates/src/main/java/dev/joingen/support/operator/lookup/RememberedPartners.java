package dev.joingen.support.operator.lookup;

import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.FixedFields;
import dev.joingen.support.state.log.Table;
import dev.joingen.support.state.log.TableEntry;
import java.util.List;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Keeps the partners that each left row has found, and gives them to its retraction. A retraction with no stored entry uses the partners that were just looked up. */
final class RememberedPartners<K, L, R> extends SelfKeyedOperator<LookupResult<K, L, R>>
        implements OneInputStreamOperator<LookupResult<K, L, R>, LookupResult<K, L, R>> {
    private static final long serialVersionUID = 1L;

    private final RowIdentity<K, L> identity;
    private final TypeSerializer<R> partners;
    private final RetentionPolicy retention;

    /** Equal rows have an entry each. */
    private transient Table<String, String, List<R>> given;

    RememberedPartners(
            RowIdentity<K, L> identity, TypeSerializer<R> partners, RetentionPolicy retention, BufferSize bufferSize) {
        super(bufferSize);
        this.identity = identity;
        this.partners = partners;
        this.retention = retention;
    }

    @Override
    public void open() throws Exception {
        super.open();
        FixedFields.require(getOperatorStateBackend(), "left", "a lookup's changing left", identity.rows());
        given = checkpointed(Table.withoutNames(this, "partners", new ListSerializer<>(partners), blocks()));
    }

    @Override
    public void processElement(StreamRecord<LookupResult<K, L, R>> record) throws Exception {
        LookupResult<K, L, R> found = record.getValue();
        String row = identity.getKey(found.left());
        long now = advanceClock();
        if (found.left().after() != null) {
            given.add(row, 0, "", now, found.rights());
        } else {
            TableEntry<String, String, List<R>> earlier = given.get(row, 0, "");
            if (earlier != null) {
                found = new LookupResult<>(found.left(), earlier.value());
                given.remove(row, 0, "");
            }
        }
        output.collect(record.replace(found));
    }

    /** Lets the entries expire whose TTL is over, and returns the time. */
    private long advanceClock() {
        long now = retention.now(getProcessingTimeService());
        given.expireThrough(retention.expiredThrough(now));
        return now;
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        advanceClock();
        super.snapshotState(context);
    }
}
