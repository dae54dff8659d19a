package dev.joingen.support.operator.dedupe;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.Stamped;
import dev.joingen.support.released.ReleasedDedupe;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.StateFormat;
import dev.joingen.support.state.log.BlockPool;
import dev.joingen.support.state.log.Timeline;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Emits the rows of each time in the order of their {@code ArrivalOrder} numbers. They must all come before the watermark that reaches it. */
final class ReorderOperator<I> extends AbstractStreamOperator<I> implements OneInputStreamOperator<Keyed<Long, I>, I> {
    private static final long serialVersionUID = 1L;

    private final TypeSerializer<I> rows;
    private final BufferSize bufferSize;
    private transient @Nullable BlockPool blocks;
    private transient Timeline<String, Stamped<Keyed<Long, I>>> waiting;

    private transient boolean restoresRelease;

    ReorderOperator(TypeSerializer<I> rows, BufferSize bufferSize) {
        this.rows = rows;
        this.bufferSize = bufferSize;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        restoresRelease = StateFormat.restoresRelease(context);
    }

    @Override
    public void open() throws Exception {
        super.open();
        TypeSerializer<Keyed<Long, I>> numbered = Keyed.serializer(LongSerializer.INSTANCE, rows);
        blocks = BlockPool.of(this, bufferSize.bytes(this));
        waiting = Timeline.open(this, "waiting", new Stamped.Serializer<>(numbered), blocks);
        if (restoresRelease) {
            ReleasedDedupe.moveRowsToReorder(this, getTimeServiceManager().orElseThrow(), numbered, waiting);
        }
    }

    @Override
    public void processElement(StreamRecord<Keyed<Long, I>> record) throws Exception {
        waiting.add((String) getCurrentKey(), new Stamped<>(record.getTimestamp(), record.getValue()), false);
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        waiting.advanceBreakingTies(
                mark.getTimestamp(),
                due -> requireNonNull(requireNonNull(due.row()).key()),
                due -> output.collect(
                        new StreamRecord<>(requireNonNull(due.row()).row(), due.time())));
        waiting.expire(mark.getTimestamp(), null);
        output.emitWatermark(mark);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
        super.snapshotState(context);
        waiting.snapshot();
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(super::close, blocks);
    }
}
