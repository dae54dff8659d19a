package dev.joingen.benchmark.kafka;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.flink.util.FileUtils;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;

/** A Kafka broker in this JVM. Trials run in others, so its CPU time is not theirs. */
public final class Broker implements AutoCloseable {
    /** The system property through which trials find it. */
    public static final String ADDRESS = "benchmark.kafka";

    private final Path home = Files.createTempDirectory("joingen-benchmark-kafka-");
    private final KafkaRaftServer server;

    public Broker() throws IOException {
        String address = freeAddress();
        String settings = """
                node.id=1
                process.roles=broker,controller
                listeners=PLAINTEXT://%s,CONTROLLER://%s
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%2$s
                log.dirs=%s
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                group.initial.rebalance.delay.ms=0
                log.retention.ms=-1
                log.segment.delete.delay.ms=0
                """.formatted(address, freeAddress(), home.resolve("log"));
        Path file = Files.writeString(home.resolve("server.properties"), settings);
        StorageTool.execute(
                new String[] {"format", "-t", Uuid.randomUuid().toString(), "-c", file.toString()},
                new PrintStream(OutputStream.nullOutputStream()));
        Properties properties = new Properties();
        properties.load(new StringReader(settings));
        server = new KafkaRaftServer(KafkaConfig.fromProps(properties, false), Time.SYSTEM);
        server.startup();
        System.setProperty(ADDRESS, address);
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0)) {
            return socket.getLocalPort();
        }
    }

    private static String freeAddress() throws IOException {
        return "127.0.0.1:" + freePort();
    }

    static String address() {
        return System.getProperty(ADDRESS);
    }

    @Override
    public void close() throws IOException {
        server.shutdown();
        server.awaitShutdown();
        FileUtils.deleteDirectory(home.toFile());
    }
}
