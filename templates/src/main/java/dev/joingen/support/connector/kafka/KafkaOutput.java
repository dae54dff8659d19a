package dev.joingen.support.connector.kafka;

import dev.joingen.support.Change;
import dev.joingen.support.JobException;
import dev.joingen.support.connector.Upserts;
import dev.joingen.support.connector.WrittenRowCounter;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.TimeFormat;
import dev.joingen.support.job.Console;
import dev.joingen.support.job.Destination;
import dev.joingen.support.job.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.sink.KafkaSinkBuilder;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.InstantiationUtil;
import org.apache.flink.util.function.SerializableSupplier;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.jspecify.annotations.Nullable;

/** A {@code kafka} sink. */
public final class KafkaOutput extends KafkaEndpoint<KafkaOutput> implements Destination {
    /** A broker's limit, unless it is set otherwise. Flink's own default is above it. */
    private static final Duration USUAL_TRANSACTION_LIMIT = Duration.ofMinutes(15);

    /** A transaction that a dead job leaves open holds readers up until it times out. */
    private static final Duration LONGEST_TRANSACTION = Duration.ofHours(1);

    private static final String USUAL_REQUEST_LIMIT = "1048576";

    /** The producer's 32 MiB hold a batch of this size for each of 500 partitions. */
    private static final long BATCH_BYTES = 64 << 10;

    private static final String LINGER_MILLIS = "20";

    private boolean exactlyOnce;
    private @Nullable String transactionalId;
    String timestamps = "iso";
    String[] omitted = {};
    String[] headers = {};

    @Nullable
    String timeColumn;

    public KafkaOutput(KafkaCluster cluster, String topic) {
        super(cluster, topic);
    }

    @Override
    KafkaOutput self() {
        return this;
    }

    /** {@code at-least-once} or {@code exactly-once}. */
    public KafkaOutput delivery(String guarantee) {
        if (!guarantee.matches("(at-least|exactly)-once")) {
            throw new JobException("delivery of " + shown() + " must be at-least-once or exactly-once");
        }
        exactlyOnce = guarantee.equals("exactly-once");
        return this;
    }

    /** What the ids of the sink's transactions begin with. No other running job may have the same, unless its period differs. */
    public KafkaOutput transactionalId(String prefix) {
        transactionalId = prefix;
        return this;
    }

    /** How timestamps are written as text; see {@link TimeFormat#of}. */
    public KafkaOutput timestamps(String format) {
        timestamps = TimeFormat.checked(format, shown());
        return this;
    }

    /** Columns that a message's value lacks. */
    public KafkaOutput omit(String... columns) {
        omitted = columns.clone();
        return this;
    }

    /** Each column is a header of its name, and a map is one for each of its entries. */
    public KafkaOutput headers(String... columns) {
        headers = columns.clone();
        return this;
    }

    /** The column that is a message's timestamp. */
    public KafkaOutput messageTimestamp(String column) {
        timeColumn = column;
        return this;
    }

    @Override
    public <T> void write(Job job, String role, DataStream<T> rows, SerializableSupplier<RowShape<T>> shape) {
        sink(job, role, WrittenRowCounter.counted(role, rows), new RowEncoder<>(this, shape, Change::insert));
    }

    /** A message's key is the primary key, and a deletion is a tombstone. */
    public <T> void upsert(Job job, String role, Upserts<T> result) {
        sink(
                job,
                role,
                result.byKey(job, new Upserts.Target(role, place(), exactlyOnce)),
                new RowEncoder<>(this, result.shape(), change -> change));
    }

    /** All that decides where a row's message goes, and what it holds. */
    private String place() {
        return Arrays.deepToString(new Object[] {
            properties.get(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG),
            topics,
            fingerprint(format),
            keyFormat == null ? null : fingerprint(keyFormat),
            keyFields,
            isOnlyInKey,
            timestamps,
            zone,
            omitted,
            headers,
            timeColumn
        });
    }

    /** Of a format with its options. */
    private static int fingerprint(MessageFormat format) {
        try {
            return Arrays.hashCode(InstantiationUtil.serializeObject(format));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void report(Job job, String role, DataStream<String> reports) {
        sink(job, role, reports, KafkaRowSerializer.reports(topics.get(0)));
    }

    private <E> void sink(Job job, String role, DataStream<E> rows, KafkaRowSerializer.Encoder<E> encoder) {
        String topic = topics.get(0);
        Properties own = new Properties();
        own.putAll(properties);
        long largest;
        try (BrokerClient broker = new BrokerClient(job, this)) {
            requireWritable(broker, topic, role, encoder);
            largest = number(own, ProducerConfig.MAX_REQUEST_SIZE_CONFIG, USUAL_REQUEST_LIMIT);
            if (own.getProperty(ProducerConfig.COMPRESSION_TYPE_CONFIG, "none").equals("none")) {
                largest = Math.min(largest, broker.messageLimit(topic).orElse(largest));
            }
            if (exactlyOnce) {
                fitTransactions(job, own, broker.transactionLimit());
            }
        }
        batchByDefault(own, largest);
        KafkaSinkBuilder<E> sink = KafkaSink.<E>builder()
                .setKafkaProducerConfig(own)
                .setRecordSerializer(new KafkaRowSerializer<>(encoder, largest))
                .setDeliveryGuarantee(exactlyOnce ? DeliveryGuarantee.EXACTLY_ONCE : DeliveryGuarantee.AT_LEAST_ONCE)
                .setTransactionalIdPrefix(Objects.requireNonNullElse(transactionalId, job.name() + "-" + topic) + "-"
                        + role + job.period().suffix());
        boolean checksCommits =
                exactlyOnce && !job.environment().getConfiguration().get(CheckedCommits.ACCEPT_LOSS);
        rows.sinkTo(
                        checksCommits
                                ? CheckedCommits.of(sink.build(), BrokerClient.connection(own), shown())
                                : sink.build())
                .name("write " + role)
                .uid(role + ".kafka");
    }

    /** A request to a broker costs as much as hundreds of messages do. Each default gives way to the settings that it must fit. */
    private static void batchByDefault(Properties own, long largestMessage) {
        if (!own.containsKey(ProducerConfig.BUFFER_MEMORY_CONFIG)) {
            own.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, Long.toString(Math.min(BATCH_BYTES, largestMessage)));
        }
        if (!own.containsKey(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG)) {
            own.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, LINGER_MILLIS);
        }
    }

    /** Flink would answer each of these with one restart after another. */
    private void requireWritable(
            BrokerClient broker, String topic, String role, KafkaRowSerializer.Encoder<?> encoder) {
        boolean isOutput = role.startsWith("output");
        broker.lacks(topic).ifPresent(problem -> {
            if (isOutput) {
                throw new JobException(problem);
            }
            Console.say(problem + ". The job stalls at the first row for " + role + ".");
        });
        if (!encoder.hasKeys() && broker.compacts(topic)) {
            throw new JobException(shown() + " is compacted, and takes no message without a key. "
                    + (isOutput
                            ? "Give the output a primary_key, or the sink key: {fields: [...]}."
                            : "Reports have none, so give " + role + " a topic with cleanup.policy=delete."));
        }
    }

    /** A transaction lasts from one checkpoint until the next is complete, and its rows are lost if it times out. */
    private void fitTransactions(Job job, Properties own, Optional<Long> limit) {
        long fitting = Math.min(limit.orElse(USUAL_TRANSACTION_LIMIT.toMillis()), LONGEST_TRANSACTION.toMillis());
        long timeout = number(own, ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, Long.toString(fitting));
        if (timeout > limit.orElse(timeout)) {
            throw new JobException(
                    "transaction.timeout.ms of " + shown() + " is above the broker's limit, " + limit.orElseThrow());
        }
        if (2 * job.requireCheckpoints().toMillis() > timeout) {
            throw new JobException("a transaction of " + shown() + " times out after " + timeout
                    + " ms, so checkpoints must come at least twice as often. Lower job.checkpoints.every.");
        }
        own.setProperty(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, Long.toString(timeout));
    }

    private long number(Properties own, String key, String otherwise) {
        String text = own.getProperty(key, otherwise).strip();
        if (!text.matches("\\d{1,18}")) {
            throw new JobException(key + " of " + shown() + " must be a whole number");
        }
        return Long.parseLong(text);
    }
}
