package dev.joingen.support.kafka;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.job.Console;
import dev.joingen.support.job.Job;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.flink.util.ExceptionUtils;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/**
 * Asks Kafka about a topic before the job starts. Flink would answer a wrong address, login or name with one restart after
 * another. A client that submits to a cluster may not reach the brokers itself, and then learns nothing.
 */
final class Broker implements AutoCloseable {
    private static final String PATIENCE_MILLIS = "15000";
    private static final Pattern OF_CONNECTION = Pattern.compile("(ssl|sasl|security|config\\.providers)\\b.*");

    private final Job job;
    private final String address;
    private @Nullable Admin admin;
    private int node;

    Broker(Job job, KafkaTopics<?> endpoint) {
        this.job = job;
        this.address = "Kafka at "
                + Printable.line(endpoint.properties.getProperty(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, ""));
        Properties own = new Properties();
        own.setProperty(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
        own.setProperty(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, PATIENCE_MILLIS);
        endpoint.properties.stringPropertyNames().stream()
                .filter(key -> AdminClientConfig.configNames().contains(key)
                        || OF_CONNECTION.matcher(key).matches())
                .forEach(key -> own.setProperty(key, endpoint.properties.getProperty(key)));
        try {
            admin = Admin.create(own);
            node = await(admin.describeCluster().nodes()).iterator().next().id();
        } catch (KafkaException e) {
            close();
            refuseUnlessFarAway(e);
        }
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

    void requireTopics(List<String> topics) {
        for (String topic : topics) {
            try {
                if (admin != null) {
                    await(admin.describeTopics(List.of(topic)).allTopicNames());
                }
            } catch (UnknownTopicOrPartitionException e) {
                throw new JobException(address + " has no topic " + topic);
            } catch (KafkaException e) {
                throw job.secrets().refusal("cannot read the topic " + topic + " of " + address, e);
            }
        }
    }

    /** The longest that a transaction may last, in milliseconds. */
    OptionalLong transactionLimit() {
        return setting(
                new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(node)), "transaction.max.timeout.ms");
    }

    OptionalLong messageLimit(String topic) {
        return setting(new ConfigResource(ConfigResource.Type.TOPIC, topic), "max.message.bytes");
    }

    /** Empty if the login may not know it. */
    private OptionalLong setting(ConfigResource owner, String key) {
        try {
            ConfigEntry entry = admin == null
                    ? null
                    : await(requireNonNull(admin.describeConfigs(List.of(owner))
                                    .values()
                                    .get(owner)))
                            .get(key);
            return entry == null || entry.value() == null
                    ? OptionalLong.empty()
                    : OptionalLong.of(Long.parseLong(entry.value()));
        } catch (KafkaException e) {
            return OptionalLong.empty();
        }
    }

    private static <T> T await(KafkaFuture<T> answer) {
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
