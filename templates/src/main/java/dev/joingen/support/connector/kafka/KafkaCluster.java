package dev.joingen.support.connector.kafka;

import java.util.Properties;
import org.apache.kafka.clients.CommonClientConfigs;

/** Where Kafka is, and the properties of the clients that reach it. It has no {@code toString}, since those hold secrets. */
public final class KafkaCluster {
    final Properties properties = new Properties();

    /** Each text is a host with its port, or several with commas between them. */
    public KafkaCluster(String... servers) {
        properties.setProperty(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, String.join(",", servers));
    }

    /** Any property of Kafka's client. It wins over what a source or a sink would set. */
    public KafkaCluster properties(String key, String value) {
        properties.setProperty(key, value);
        return this;
    }
}
