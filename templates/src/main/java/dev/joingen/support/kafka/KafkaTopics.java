package dev.joingen.support.kafka;

import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.JsonMessages;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.RowShape;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Properties;
import org.apache.kafka.clients.CommonClientConfigs;
import org.jspecify.annotations.Nullable;

/** The options that Kafka sources and sinks share. It has no text of its own, since its properties hold secrets. */
public abstract class KafkaTopics<S extends KafkaTopics<S>> {
    final List<String> topics;
    final Properties properties = new Properties();
    MessageFormat format = new JsonMessages();

    @Nullable
    MessageFormat keyFormat;

    List<String> keyFields = List.of();
    ZoneId zone = ZoneOffset.UTC;

    KafkaTopics(String... topics) {
        this.topics = List.of(topics);
        for (String topic : topics) {
            if (!topic.matches("[\\w.-]{1,249}")) {
                throw new JobException(Printable.quoted(topic) + " cannot be the name of a Kafka topic");
            }
        }
    }

    abstract S self();

    /** Hosts with their ports, and commas between them. */
    public final S servers(String... addresses) {
        return properties(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, String.join(",", addresses));
    }

    /** Any property of Kafka's client. */
    public final S properties(String key, String value) {
        properties.setProperty(key, value);
        return self();
    }

    public final S format(MessageFormat ofValues) {
        format = ofValues;
        return self();
    }

    /** The fields that a message's key holds. With none, they are those of the primary key. */
    public final S key(MessageFormat ofKeys, String... fields) {
        keyFormat = ofKeys;
        keyFields = List.of(fields);
        return self();
    }

    public final S zone(String id) {
        zone = Conventions.zone(id, shown());
        return self();
    }

    final String shown() {
        return "the topic " + String.join(", ", topics);
    }

    /** The key's columns. */
    static <T> RowShape<T> keyOf(RowShape<T> shape, String[] fields) {
        return fields.length == 0 ? shape.primaryKey() : shape.only(List.of(fields));
    }
}
