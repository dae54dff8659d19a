package dev.joingen.support.connector.kafka;

import dev.joingen.support.Change;
import dev.joingen.support.format.ChangeFormat;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.input.ChangelogInput;
import dev.joingen.support.input.Input;
import dev.joingen.support.job.Console;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.Sampling;
import dev.joingen.support.job.SourceRecord;
import dev.joingen.support.time.Watermarks;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.KafkaSourceBuilder;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.function.SerializableSupplier;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.jspecify.annotations.Nullable;

/** A {@code kafka} source. Each partition has a watermark of its own. */
public final class KafkaInput extends KafkaEndpoint<KafkaInput> {
    /** Each poll's messages are handed from one thread to another. With Kafka's 500, that is much of what a message costs. */
    private static final String MESSAGES_IN_A_POLL = "5000";

    private String start = StartingOffsets.COMMITTED;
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

    /** {@code latest} or an instant. */
    public KafkaInput stop(String position) {
        stop = StartingOffsets.fixed(position, "stop of " + shown() + " must be latest");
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

    /** The input's rows, with their watermarks. */
    public <T> DataStream<T> read(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        return stream(job, input, new KafkaRowDeserializer<>(this, changeFormat, input, shape, input, Change::row));
    }

    /** The changes to the input's rows, with their watermarks. */
    public <T> DataStream<Change<T>> changes(Job job, Input<T> input, SerializableSupplier<RowShape<T>> shape) {
        ChangelogInput<T> changes = new ChangelogInput<>(input);

        DataStream<Change<T>> read = stream(
                job, changes, new KafkaRowDeserializer<>(this, changeFormat, input, shape, changes, change -> change));
        return changeFormat == null || job.sampling() != null ? read : changeFormat.inKeyOrder(read, input, shape);
    }

    private <E> DataStream<E> stream(Job job, Input<E> input, KafkaRowDeserializer<?, E> messages) {
        if (shared != null) {
            return job.admit(
                    input,
                    shared.decoded(
                            input,
                            messages,
                            undecoded -> records(job, input, undecoded, WatermarkStrategy.noWatermarks(), null)));
        }
        Sampling sampling = job.sampling();
        if (sampling != null) {
            return job.admit(input, records(job, input, messages, sampling.byPartition(input.name()), messages.pace()));
        }
        return job.admit(
                input, records(job, input, messages, Watermarks.neverIdle(input, SourceRecord::row), messages.pace()));
    }

    private <E> DataStream<SourceRecord<E>> records(
            Job job,
            Input<?> input,
            KafkaRecordDeserializationSchema<SourceRecord<E>> messages,
            WatermarkStrategy<SourceRecord<E>> watermarks,
            @Nullable ReaderPace<?> pace) {
        try (BrokerClient broker = new BrokerClient(job, this)) {
            broker.requireTopics(topics);
        }
        Properties own = new Properties();
        own.putAll(properties);
        Sampling sampling = job.sampling();
        if (sampling != null) {
            own.remove(ConsumerConfig.GROUP_ID_CONFIG);
            own.remove(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG);
            own.remove("commit.offsets.on.checkpoint");
        }
        String reset = Objects.toString(own.remove(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG), "none");
        String group = own.getProperty(ConsumerConfig.GROUP_ID_CONFIG);
        // Two inputs of one group would clash in Kafka's metrics.
        own.putIfAbsent("client.id.prefix", (job.name() + "-" + input.name()).replaceAll("[^\\w.-]", "_"));
        own.putIfAbsent("partition.discovery.interval.ms", Long.toString(Job.PARTITION_DISCOVERY.toMillis()));
        own.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, MESSAGES_IN_A_POLL);
        // A table is read whole, so its group has no offsets.
        boolean isTable = input.has(Input.Trait.TABLE);
        if (isTable) {
            own.setProperty("commit.offsets.on.checkpoint", "false");
        }
        OffsetsInitializer end = stop == null && sampling != null ? OffsetsInitializer.latest() : stop;
        // A finite source has no idle partition, whose rows would all be late once the others had ended.
        QuietPartitions quiet = end != null
                ? null
                : new QuietPartitions(
                        properties, isTable ? null : input.timeSettings().idle());
        KafkaSourceBuilder<SourceRecord<E>> source = KafkaSource.<SourceRecord<E>>builder()
                .setTopics(topics)
                .setProperties(own)
                .setStartingOffsets(
                        sampling != null
                                ? startOfSample(sampling, input)
                                : StartingOffsets.of(
                                        start, group == null || isTable ? FreshStart.EARLIEST : fresh, reset, shown()))
                .setDeserializer(quiet == null ? messages : quiet.noting(messages));
        if (end != null) {
            source.setBounded(end);
        }
        GroupOffsets offsets = stop == null || group == null || isTable ? null : commitAtTheEnd(job, input, group);
        return job.environment()
                .fromSource(
                        new PartitionAwareSource<>(
                                source.build(),
                                offsets,
                                pace == null
                                        ? null
                                        : new PartitionAwareSource.Pacing(
                                                job.runId(), BrokerClient.connection(properties), pace),
                                isTable && end == null ? new InitialLoad(properties) : null,
                                quiet),
                        watermarks,
                        "read " + input.name(),
                        messages.getProducedType())
                .uid(input.name() + ".source");
    }

    /** Times that the spec names stand. Changes mean nothing without those before them. */
    private OffsetsInitializer startOfSample(Sampling sampling, Input<?> input) {
        boolean fromInstant = !start.matches("committed|earliest|latest");
        boolean fromFirst = stop != null
                || shared != null
                || Stream.of(Input.Trait.CHANGES, Input.Trait.VERSIONS, Input.Trait.TABLE)
                        .anyMatch(input::has);
        return fromInstant || fromFirst
                ? StartingOffsets.of(fromInstant ? start : "earliest", FreshStart.EARLIEST, "earliest", shown())
                : new NewestOffsets(sampling, input.name());
    }

    /** Null if the properties turn commits off. */
    private @Nullable GroupOffsets commitAtTheEnd(Job job, Input<?> input, String group) {
        if (!Boolean.parseBoolean(properties.getProperty("commit.offsets.on.checkpoint", "true"))) {
            return null;
        }
        GroupOffsets offsets = new GroupOffsets(group, BrokerClient.connection(properties));
        job.afterSuccess(
                input,
                stops -> offsets.advanceTo(stops).map(job.secrets()::hiddenIn).ifPresent(Console::say));
        return offsets;
    }
}
