package dev.joingen.support.operator.upsert;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.connector.Upserts;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.operator.Keyed;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.operator.SlicedWork;
import dev.joingen.support.operator.changelog.LoadSignal;
import dev.joingen.support.operator.changelog.RetentionPolicy;
import dev.joingen.support.released.ReleasedUpserts;
import dev.joingen.support.state.BufferSize;
import java.time.Duration;
import java.util.Set;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reduces a changelog to what each primary key has in the end.
 *
 * <p>After a restart the inputs may interleave otherwise, and a row that was written before it may never be made again, nor so taken back. A key is
 * therefore written only once a checkpoint is complete, and as it was at that checkpoint's barrier. A barrier counts only if the changelog is loaded
 * and settled at it. So the sink gets the query's result for a prefix of each input.
 */
final class UpsertMaterializer<T> extends SelfKeyedOperator<Change<T>>
        implements OneInputStreamOperator<Keyed<String, Change<T>>, Change<T>>, BoundedOneInput {
    private static final long serialVersionUID = 1L;

    private static final Logger LOG = LoggerFactory.getLogger(UpsertMaterializer.class);
    private static final long KEYS_OF_A_SLICE = 50_000;

    /** With {@code upserts: each}, a deletion waits for one or two of these. It may be half of an update, whose key must not go in between. */
    private static final long TICK_MILLIS = 250;

    /** Each has a method in {@code MaterializedUpserts}. */
    enum Trait {
        EACH_AT_ONCE,
        SIGNALS_LOAD,
        UNIQUE_KEY
    }

    private final Upserts.Target sink;
    private final TypeSerializer<T> serializer;
    private final SerializableSupplier<RowShape<T>> shape;
    private final RetentionPolicy retention;
    private final boolean eachAtOnce;
    private final boolean signalsLoad;
    private final boolean keepsRows;
    private final int revision;
    private transient Epochs epochs;
    private transient LoadSignal input;
    private transient LiveRows<T> live;
    private transient UnwrittenChanges<T> unwritten;
    private transient SinkContents<T> contents;
    private transient SlicedWork writing;

    /** The last epoch that may be written. */
    private transient long due;

    UpsertMaterializer(
            Upserts.Target sink,
            TypeSerializer<T> serializer,
            SerializableSupplier<RowShape<T>> shape,
            @Nullable Duration ttl,
            Set<Trait> traits,
            int revision,
            BufferSize bufferSize) {
        super(bufferSize);
        this.sink = sink;
        this.serializer = serializer;
        this.shape = shape;
        this.revision = revision;
        this.retention = new RetentionPolicy(RetentionPolicy.Layout.ONE_ROW, ttl);
        this.eachAtOnce = traits.contains(Trait.EACH_AT_ONCE);
        this.signalsLoad = traits.contains(Trait.SIGNALS_LOAD);
        // Between barriers, even a unique key can have two rows for a moment.
        this.keepsRows = eachAtOnce || !traits.contains(Trait.UNIQUE_KEY);
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        epochs = new Epochs(context, revision);
        input = new LoadSignal(context.getOperatorStateStore(), "input", signalsLoad && !restoresRelease());
    }

    /** Flink cancels the timer when the task ends. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void open() throws Exception {
        super.open();
        StreamRecord<Change<T>> record = new StreamRecord<>(null);
        due = -1;
        live = new LiveRows<>(this, serializer, sink.role());
        unwritten = new UnwrittenChanges<>(this, serializer);
        contents =
                new SinkContents<>(this, shape, sink.place(), epochs, change -> output.collect(record.replace(change)));
        writing = new SlicedWork(getProcessingTimeService(), KEYS_OF_A_SLICE, this::write, () -> {});
        checkpointed(epochs::snapshot);
        reportHeldRows(unwritten::size);
        if (restoresRelease()) {
            moveReleasedState();
        }
        if (epochs.hasNewRevision()) {
            beginRebuild();
        }
        if (epochs.hasNewRevision() || !keepsRows) {
            live.clear();
        }
        if (eachAtOnce) {
            getProcessingTimeService().scheduleWithFixedDelay(now -> tick(), TICK_MILLIS, TICK_MILLIS);
        }
    }

    private void moveReleasedState() throws Exception {
        long now = advanceClock();
        ReleasedUpserts.move(
                this,
                serializer,
                retention.ttl(),
                (key, rows) -> {
                    live.put(key, rows, now);
                    contents.assume(key, rows.get(rows.size() - 1), now);
                },
                (key, change) -> {
                    unwritten.set(key, Epochs.RELEASED, change.adds() ? Change.insert(change.row()) : change);
                    contents.assume(key, null, now);
                });
    }

    /** The sink may or may not have got the old revision's last changes. */
    private void beginRebuild() throws Exception {
        long now = advanceClock();
        LOG.info(
                "{} is rebuilt for revision {}. Its sink stays as it is until the job has caught up.",
                sink.role(),
                revision);
        unwritten.write(
                epochs.current() - 1,
                Long.MAX_VALUE,
                (key, epoch, change, cameAndWent) -> contents.assume(key, null, now));
        input.reset();
    }

    /** Lets the keys expire whose TTL is over, and returns the time. */
    private long advanceClock() {
        long now = retention.now(getProcessingTimeService());
        live.expireThrough(retention.expiredThrough(now));
        contents.expireThrough(retention.expiredThrough(now));
        return now;
    }

    @Override
    public void processElement(StreamRecord<Keyed<String, Change<T>>> record) throws Exception {
        String key = requireNonNull(record.getValue().key());
        Change<T> change = record.getValue().row();
        long epoch = epochs.current();
        if (!keepsRows) {
            unwritten.add(key, epoch, change);
            return;
        }
        long now = advanceClock();
        Change<T> shown = live.apply(key, change, now);
        if (eachAtOnce
                && shown.adds()
                && input.isLoaded()
                && due >= Math.max(epoch - 2, epochs.firstOfRun())
                && !writing.isPaused()) {
            unwritten.remove(key, epoch - 1);
            unwritten.remove(key, epoch);
            contents.write(key, shown.row(), epoch, now);
        } else {
            unwritten.set(key, epoch, shown);
        }
    }

    /** The epoch that was open at the start has all of the load, so it need not wait for another tick. */
    private void tick() throws Exception {
        if (input.isLoaded()) {
            long last = Math.max(epochs.current() - 1, epochs.firstOfRun());
            epochs.endCurrent();
            due = Math.max(due, last);
            writing.start();
        }
    }

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        if (signalsLoad) {
            input.take(mark);
        }
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        live.report();
        advanceClock();
        if (!input.isLoaded()) {
            LOG.info(
                    "{} waits for the job's load, with {} keys in this subtask so far.", sink.role(), unwritten.size());
        }
        if (eachAtOnce) {
            return;
        }
        if (input.isSettled()) {
            epochs.endCurrent();
        }
        epochs.onBarrier(checkpoint);
        if (sink.isTransactional()) {
            due = epochs.current() - 1;
            writing.run(KEYS_OF_A_SLICE);
        }
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) throws Exception {
        super.notifyCheckpointComplete(checkpoint);
        due = Math.max(due, epochs.onComplete(checkpoint));
        writing.start();
    }

    /** The final rows are the same however the inputs interleave. */
    @Override
    public void endInput() throws Exception {
        due = epochs.current();
        epochs.endCurrent();
        writing.finish();
        live.report();
    }

    private boolean write(long mostKeys) throws Exception {
        long now = advanceClock();
        return unwritten.write(due, mostKeys, (key, epoch, change, cameAndWent) -> {
                    if (change.adds()) {
                        contents.write(key, change.row(), epoch, now);
                    } else if (!cameAndWent || !contents.has(key) || epoch == epochs.ofRebuild()) {
                        contents.delete(key, change.row(), epoch);
                    }
                })
                && (due < epochs.ofRebuild() || contents.deleteLeftovers(mostKeys));
    }
}
