package dev.joingen.support.connector.kafka;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.job.Console;
import dev.joingen.support.job.Job;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Asks Kafka about a topic before the job starts. Flink would answer a wrong address, login or name with one restart after
 * another. A client that submits to a cluster may not reach the brokers itself, and then learns nothing.
 */
final class BrokerClient implements AutoCloseable {
    private static final String PATIENCE_MILLIS = "15000";
    private static final Duration USUAL_RETENTION = Duration.ofDays(7);
    private static final Pattern OF_CONNECTION = Pattern.compile("(ssl|sasl|security|config\\.providers)\\b.*");

    private final Job job;
    private final String address;
    private @Nullable Admin admin;
    private int node;

    BrokerClient(Job job, KafkaEndpoint<?> endpoint) {
        this.job = job;
        this.address = "Kafka at "
                + Printable.line(endpoint.properties.getProperty(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, ""));
        try {
            admin = Admin.create(connection(endpoint.properties));
            node = await(admin.describeCluster().nodes()).iterator().next().id();
        } catch (KafkaException e) {
            close();
            refuseUnlessFarAway(e);
        }
    }

    /** Those of a source's or a sink's properties that an admin client takes. */
    static Properties connection(Properties endpoint) {
        Properties own = new Properties();
        endpoint.stringPropertyNames().stream()
                .filter(key -> AdminClientConfig.configNames().contains(key)
                        || OF_CONNECTION.matcher(key).matches())
                .forEach(key -> own.setProperty(key, endpoint.getProperty(key)));
        // The client refuses a limit for a whole call that is below the one for a request. It raises its default by
        // itself.
        if (!own.containsKey(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG)
                && !own.containsKey(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG)) {
            own.setProperty(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
            own.setProperty(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
        } else if (!own.containsKey(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG)) {
            own.setProperty(
                    AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG,
                    own.getProperty(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG));
        }
        return own;
    }

    private void refuseUnlessFarAway(KafkaException failure) {
        // The parser's message repeats the word at fault, which may be a part of the password.
        if (ExceptionUtils.stringifyException(failure).contains("JaasConfig")) {
            throw new JobException(address
                    + ": sasl.jaas.config is not of the form: CLASS required username=\"...\" password=\"...\";");
        }
        if (job.embedded() || failure instanceof AuthenticationException) {
            throw job.secrets().refusal("cannot use " + address, failure);
        }
        Console.say(address + " cannot be asked from here, so its topics are not checked.");
    }

    /** Those that it names, or that its pattern finds now. */
    List<String> topicsOf(KafkaEndpoint<?> source) {
        if (!source.isPattern()) {
            return source.topics;
        }
        try {
            Pattern pattern = Pattern.compile(source.topics.get(0));
            List<String> found = admin == null
                    ? List.of()
                    : await(admin.listTopics().names()).stream()
                            .filter(pattern.asMatchPredicate())
                            .toList();
            if (admin != null && found.isEmpty()) {
                throw new JobException(address + " has no topic that matches " + Printable.line(pattern.pattern()));
            }
            return found;
        } catch (KafkaException | PatternSyntaxException e) {
            throw job.secrets().refusal("cannot find " + source.shown() + " of " + address, e);
        }
    }

    /** Returns how many partitions they have, or 0 if the broker cannot be asked from here. */
    int requireTopics(List<String> topics) {
        int partitions = 0;
        for (String topic : topics) {
            try {
                if (admin != null) {
                    partitions += await(admin.describeTopics(List.of(topic)).allTopicNames()).values().stream()
                            .mapToInt(found -> found.partitions().size())
                            .sum();
                }
            } catch (UnknownTopicOrPartitionException e) {
                throw new JobException(address + " has no topic " + topic);
            } catch (KafkaException e) {
                throw job.secrets().refusal("cannot read the topic " + topic + " of " + address, e);
            }
        }
        return partitions;
    }

    /** Why no message can reach the topic, if it is missing and the broker would not make it. */
    Optional<String> lacks(String topic) {
        try {
            if (admin != null && setting(broker(), "auto.create.topics.enable").equals(Optional.of("false"))) {
                await(admin.describeTopics(List.of(topic)).allTopicNames());
            }
        } catch (UnknownTopicOrPartitionException e) {
            return Optional.of(address + " has no topic " + topic + ", and does not create topics");
        } catch (KafkaException e) {
            // The login may write to a topic that it may not describe.
        }
        return Optional.empty();
    }

    /** The longest that a transaction may last, in milliseconds. */
    Optional<Long> transactionLimit() {
        return setting(broker(), "transaction.max.timeout.ms").map(Long::parseLong);
    }

    Optional<Long> messageLimit(String topic) {
        return setting(topic(topic), "max.message.bytes").map(Long::parseLong);
    }

    boolean compacts(String topic) {
        return setting(topic(topic), "cleanup.policy").orElse("").contains("compact");
    }

    /** Whether it keeps the last message of each key, however old that is. */
    boolean onlyCompacts(String topic) {
        return setting(topic(topic), "cleanup.policy").equals(Optional.of("compact"));
    }

    /** Whether its retention cannot have deleted a message of this time. Without a limit, older ones may still have been deleted by hand. */
    boolean retainsSince(String topic, Instant time) {
        long millis = setting(topic(topic), "retention.ms")
                .map(Long::parseLong)
                .filter(limit -> limit >= 0)
                .orElse(USUAL_RETENTION.toMillis());
        return onlyCompacts(topic)
                || (setting(topic(topic), "retention.bytes").orElse("-1").equals("-1")
                        && time.toEpochMilli() > System.currentTimeMillis() - millis);
    }

    private ConfigResource broker() {
        return new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(node));
    }

    private static ConfigResource topic(String name) {
        return new ConfigResource(ConfigResource.Type.TOPIC, name);
    }

    /** Empty if the login may not know it. */
    private Optional<String> setting(ConfigResource owner, String key) {
        try {
            ConfigEntry entry = admin == null
                    ? null
                    : await(requireNonNull(admin.describeConfigs(List.of(owner))
                                    .values()
                                    .get(owner)))
                            .get(key);
            return Optional.ofNullable(entry).map(ConfigEntry::value);
        } catch (KafkaException e) {
            return Optional.empty();
        }
    }

    /** The offset after each partition's last message. */
    static Map<TopicPartition, Long> ends(
            Admin admin, Collection<TopicPartition> partitions, ListOffsetsOptions options) {
        Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
        partitions.forEach(partition -> wanted.put(partition, OffsetSpec.latest()));
        Map<TopicPartition, Long> ends = new HashMap<>();
        await(admin.listOffsets(wanted, options).all()).forEach((partition, end) -> ends.put(partition, end.offset()));
        return ends;
    }

    static <T> T await(KafkaFuture<T> answer) {
        try {
            return answer.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException own ? own : new KafkaException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new JobException("stopped while waiting for Kafka");
        }
    }

    @Override
    public void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
            admin = null;
        }
    }
}
