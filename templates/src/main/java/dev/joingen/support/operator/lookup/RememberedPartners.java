package dev.joingen.support.operator.lookup;

import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.serial.UnreadableStateException;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.Blocks;
import dev.joingen.support.state.log.TableLog;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Keeps the partners that each left row has found, and gives them to its retraction. One of a row that it does not know keeps its own. */
final class RememberedPartners<K, L, R> extends SelfKeyedOperator<LookupResult<K, L, R>>
        implements OneInputStreamOperator<LookupResult<K, L, R>, LookupResult<K, L, R>> {
    private static final long serialVersionUID = 1L;

    /** More than a change appends, so that the sweep comes round. */
    private static final int SWEPT_FOR_A_CHANGE = 4;

    private static final int SWEPT_AT_A_CHECKPOINT = 200_000;

    private final RowIdentity<K, L> identity;
    private final TypeSerializer<R> partners;
    private final RetentionPolicy retention;
    private final BufferSize bufferSize;

    private transient @Nullable Blocks blocks;

    /** Equal rows have an entry each. */
    private transient TableLog<String, String, List<R>> given;

    RememberedPartners(
            RowIdentity<K, L> identity, TypeSerializer<R> partners, RetentionPolicy retention, BufferSize bufferSize) {
        this.identity = identity;
        this.partners = partners;
        this.retention = retention;
        this.bufferSize = bufferSize;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        ListState<String> saved = context.getOperatorStateStore()
                .getListState(new ListStateDescriptor<>("left fields", StringSerializer.INSTANCE));
        for (String fields : saved.get()) {
            if (!fields.equals(identity.fields())) {
                throw new UnreadableStateException(
                        "a lookup finds what its changing left rows have given by their fields, which were " + fields
                                + ", and are now " + identity.fields());
            }
        }
        saved.update(List.of(identity.fields()));
    }

    @Override
    public void open() throws Exception {
        super.open();
        blocks = Blocks.of(this, bufferSize.bytes(this));
        given = new TableLog<>(
                this, "partners", StringSerializer.INSTANCE, new ListSerializer<>(partners), false, blocks);
    }

    @Override
    public void processElement(StreamRecord<LookupResult<K, L, R>> record) throws Exception {
        LookupResult<K, L, R> found = record.getValue();
        long newest = given.seek(identity.getKey(found.left()), 0);
        if (found.left().after() != null) {
            given.add("", retention.now(getProcessingTimeService()), found.rights());
        } else if (newest != TableLog.NONE) {
            found = new LookupResult<>(found.left(), given.read(newest).value());
            given.remove(newest);
        }
        output.collect(record.replace(found));
        sweep(SWEPT_FOR_A_CHANGE);
        given.tidy();
    }

    private void sweep(int count) throws Exception {
        if (retention.ttl() != null) {
            given.sweep(retention.expiredThrough(retention.now(getProcessingTimeService())), count);
        }
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        sweep(SWEPT_AT_A_CHECKPOINT);
        given.snapshot();
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(super::close, blocks);
    }
}
