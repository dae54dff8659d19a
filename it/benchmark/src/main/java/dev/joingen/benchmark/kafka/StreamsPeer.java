package dev.joingen.benchmark.kafka;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Properties;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.JoinWindows;
import org.apache.kafka.streams.kstream.Produced;
import org.apache.kafka.streams.kstream.StreamJoined;

/**
 * The variant {@code streams}. Its topics are partitioned alike, so it needs no shuffle. It takes its times from Kafka's timestamps, and
 * keeps each message as its bytes. In place of checkpoints it has changelog topics, and commits every ten seconds. It runs only on RocksDB, its default: its window store
 * in memory walks through every millisecond of the interval for each message.
 */
final class StreamsPeer implements RunningJob {
    private final KafkaStreams streams;

    StreamsPeer(Shop shop, String results, Path folder) {
        Serde<byte[]> bytes = Serdes.ByteArray();
        StreamsBuilder topology = new StreamsBuilder();
        topology.stream(shop.topic(true), Consumed.with(Serdes.String(), bytes))
                .leftJoin(
                        topology.stream(shop.topic(false), Consumed.with(Serdes.String(), bytes)),
                        (order, payment) -> ShopRow.read(order)
                                .with(payment == null ? null : ShopRow.read(payment))
                                .write(),
                        JoinWindows.ofTimeDifferenceAndGrace(shop.interval(), Shop.DELAY)
                                .before(Duration.ZERO),
                        StreamJoined.with(Serdes.String(), bytes, bytes))
                .to(results, Produced.with(Serdes.String(), bytes));
        Properties settings = new Properties();
        settings.putAll(ClientSettings.CONSUMER);
        settings.putAll(ClientSettings.PRODUCER);
        settings.put(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, Broker.address());
        settings.put(StreamsConfig.APPLICATION_ID_CONFIG, results);
        settings.put(StreamsConfig.STATE_DIR_CONFIG, folder.resolve("streams").toString());
        settings.put(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 10_000);
        streams = new KafkaStreams(topology.build(), settings);
        streams.start();
    }

    @Override
    public void checkpoint() {}

    @Override
    public void requireAlive() {
        if (streams.state() == KafkaStreams.State.ERROR) {
            throw new IllegalStateException("Kafka Streams has failed");
        }
    }

    @Override
    public void stop() {
        streams.close();
    }
}
