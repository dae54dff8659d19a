package dev.joingen.support.connector.kafka;

import dev.joingen.support.Change;
import dev.joingen.support.connector.History;
import dev.joingen.support.connector.Reading;
import dev.joingen.support.format.ChangeFormat;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.input.Input;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.Sampling;
import dev.joingen.support.job.SourceRecord;
import dev.joingen.support.time.Watermarks;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.jspecify.annotations.Nullable;

/** A {@code kafka} source. Each partition has a watermark of its own. */
public final class KafkaInput extends KafkaEndpoint<KafkaInput> implements History.Part {

    boolean skipsTombstones;

    private @Nullable String start;
    private transient History history = History.NONE;
    private FreshStart fresh = FreshStart.COMMITTED;
    private @Nullable OffsetsInitializer stop;
    private @Nullable ChangeFormat changeFormat;
    private @Nullable SharedTopic shared;

    public KafkaInput(KafkaCluster cluster, String... topics) {
        super(cluster, topics);
        // Rows of a transaction that is later aborted were never written.
        properties.putIfAbsent(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    }

    @Override
    KafkaInput self() {
        return this;
    }

    /** The consumer group, to which offsets are committed at each checkpoint, and when a finite job has succeeded. */
    public KafkaInput group(String id) {
        properties.putIfAbsent(ConsumerConfig.GROUP_ID_CONFIG, id);
        return this;
    }

    /** {@code committed}, {@code earliest}, {@code latest} or an instant. A restored job goes on where it was. */
    public KafkaInput start(String position) {
        start = position;
        return this;
    }

    /** For a source that has a group and no {@link #start}. */
    public KafkaInput freshStart(FreshStart where) {
        fresh = where;
        return this;
    }

    /** {@code latest} or an instant. With an empty text, the source is endless. */
    public KafkaInput stop(String position) {
        stop = position.isEmpty() ? null : StartingOffsets.fixed(position, "stop of " + shown() + " must be latest");
        return this;
    }

    /** With {@code skip}, a message without a value is passed over. */
    public KafkaInput tombstones(String treatment) {
        skipsTombstones = treatment.equals("skip");
        return this;
    }

    /** The messages are change events. {@link #read} takes a format that reads them as plain events. */
    public KafkaInput format(ChangeFormat events) {
        changeFormat = events;
        return this;
    }

    /** Takes the messages from a reader that inputs without a time share. The first of them sets it up, with its options. */
    public KafkaInput through(SharedTopic topic) {
        shared = topic;
        return this;
    }

    public KafkaInput after(History earlier) {
        history = earlier;
        return this;
    }

    /** The input's rows, with their watermarks. */
    public <T> DataStream<T> read(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return stream(job, Reading.ofRows(input, shape));
    }

    /** The changes to the input's rows, with their watermarks. */
    public <T> DataStream<Change<T>> changes(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        DataStream<Change<T>> read = stream(job, Reading.ofChanges(input, shape));
        return changeFormat == null || takesSample(job) ? read : changeFormat.inKeyOrder(read, input, shape);
    }

    private static boolean takesSample(Job job) {
        Sampling sampling = job.sampling();
        return sampling != null && sampling.rows().isPresent();
    }

    @Override
    public <T, E> Source<SourceRecord<E>, ?, ?> asHistory(Job job, Reading<T, E> reading) {
        return sources(job, reading.input())
                .ofHistory(new KafkaRowDeserializer<>(this, changeFormat, reading, null, null));
    }

    private <T, E> DataStream<E> stream(Job job, Reading<T, E> reading) {
        Input<E> input = reading.elements();
        Sampling sampling = job.sampling();
        ReaderPace<T> pace = ReaderPace.paces(input) ? new ReaderPace<>(reading.input()) : null;
        Cutoff<T> cutoff = stop != null
                ? null
                : job.period()
                        .endOf(input)
                        .map(end -> new Cutoff<>(reading.input(), end))
                        .orElse(null);
        KafkaRowDeserializer<T, E> messages = new KafkaRowDeserializer<>(this, changeFormat, reading, pace, cutoff);
        if (shared != null) {
            return job.admit(
                    input,
                    shared.decoded(
                            input,
                            messages,
                            undecoded -> job.environment()
                                    .fromSource(
                                            sources(job, input).of(undecoded, null, null),
                                            WatermarkStrategy.noWatermarks(),
                                            "read " + input.name(),
                                            undecoded.getProducedType())
                                    .uid(input.name() + ".source")));
        }
        return job.admit(
                input,
                history.thenRead(
                        job,
                        reading,
                        sources(job, input).of(messages, pace, cutoff),
                        sampling != null
                                ? sampling.byPartition(input)
                                : Watermarks.neverIdle(input, SourceRecord::liveRow),
                        false));
    }

    private KafkaSources sources(Job job, Input<?> input) {
        return new KafkaSources(
                job, this, input, new SourceStart(start, fresh, stop != null || shared != null, history), stop);
    }
}
