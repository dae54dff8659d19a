package dev.joingen.benchmark.kafka;

import dev.joingen.benchmark.Sample;
import dev.joingen.benchmark.Scenario;
import dev.joingen.benchmark.Trial;
import dev.joingen.benchmark.Variant;
import dev.joingen.benchmark.generated.KafkaFloor;
import dev.joingen.benchmark.generated.KafkaLongJob;
import dev.joingen.benchmark.generated.KafkaShortJob;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * A trial from Kafka to Kafka. The same job first runs for a while to warm the JVM up. Started anew, it is timed from when it has read enough messages to fill its state,
 * and takes a checkpoint at fixed counts of messages. Then it drains, and its results are compared with what the messages must give.
 */
public final class KafkaRun {
    private static final long MESSAGES_PER_CHECKPOINT = 250_000;
    private static final Duration LONGEST_DRAIN = Duration.ofMinutes(10);

    private final Trial trial;
    private final Shop shop;
    private final Topics topics;
    private final Path folder;

    private KafkaRun(Trial trial, Topics topics, Path folder) {
        this.trial = trial;
        this.shop = shopOf(trial);
        this.topics = topics;
        this.folder = folder;
    }

    public static Shop shopOf(Trial trial) {
        return new Shop(trial.scenario(), trial.fill() + trial.rows());
    }

    public static Sample run(Trial trial, Path folder) throws Exception {
        try (Topics topics = new Topics()) {
            KafkaRun run = new KafkaRun(trial, topics, folder);
            run.warmUp();
            Sample sample = run.measure();
            topics.clean();
            return sample;
        }
    }

    private RunningJob start(String results) throws Exception {
        return trial.variant() == Variant.STREAMS
                ? new StreamsPeer(shop, results, folder)
                : new FlinkJob(
                        trial,
                        folder,
                        List.of(
                                "--param=orders=" + shop.topic(true),
                                "--param=payments=" + shop.topic(false),
                                "--param=results=" + results),
                        (args, environment) -> runOnFlink(results, args, environment));
    }

    private void runOnFlink(String results, String[] args, Supplier<StreamExecutionEnvironment> environment)
            throws Exception {
        switch (trial.variant()) {
            case NATIVE -> {
                if (shop.scenario() == Scenario.KAFKA_SHORT) {
                    KafkaShortJob.main(args);
                } else {
                    KafkaLongJob.main(args);
                }
            }
            case FLOOR -> KafkaFloor.main(args);
            case SQL -> SqlPeer.run(shop, results, environment.get());
            case DATASTREAM -> DataStreamPeer.run(shop, results, environment.get());
            case MULTIJOIN, STREAMS ->
                throw new IllegalArgumentException(trial.variant() + " has no such job on Flink");
        }
    }

    private void warmUp() throws Exception {
        long until = System.currentTimeMillis() + 4 * trial.warmUpMillis();
        do {
            RunningJob job = start(topics.newResults());
            await(job, () -> consumed() > 0);
            await(job, () -> consumed() >= shop.messages() || System.currentTimeMillis() >= until);
            job.stop();
            while (consumed() > 0) {
                Thread.sleep(100);
            }
        } while (System.currentTimeMillis() < until);
    }

    private Sample measure() throws Exception {
        String results = topics.newResults();
        RunningJob job = start(results);
        follow(job, 0, trial.fill());
        long first = consumed();
        double cpu = Trial.cpuSeconds();
        long started = System.nanoTime();
        long checkpoints = follow(job, trial.fill(), shop.messages());
        double cpuSeconds = Trial.cpuSeconds() - cpu;
        double seconds = (System.nanoTime() - started) / 1e9;
        long checksum = trial.variant() == Variant.FLOOR ? 0 : drain(job, results);
        job.stop();
        // The clock starts a few thousand messages late.
        double share = (double) trial.rows() / Math.max(1, shop.messages() - first);
        return new Sample(trial.rows(), cpuSeconds * share, seconds * share, checkpoints, 0, 0, 0, checksum);
    }

    /** Returns when the job has read up to the end, with the number of checkpoints on the way. */
    private long follow(RunningJob job, long from, long to) throws Exception {
        long checkpoints = 0;
        for (long mark = from + MESSAGES_PER_CHECKPOINT / 2; mark < to; mark += MESSAGES_PER_CHECKPOINT) {
            long due = mark;
            await(job, () -> consumed() >= due);
            job.checkpoint();
            checkpoints++;
        }
        await(job, () -> consumed() >= to);
        return checkpoints;
    }

    private long drain(RunningJob job, String results) throws Exception {
        Shop.Expected expected = shop.expected();
        long until = System.nanoTime() + LONGEST_DRAIN.toNanos();
        while (topics.size(results) < expected.rows() && System.nanoTime() < until) {
            job.requireAlive();
            topics.tick(shop);
            Thread.sleep(1_000);
        }
        long checksum = topics.checksum(results);
        if (checksum != expected.checksum()) {
            throw new IllegalStateException(trial + " wrote " + topics.size(results) + " rows, which are not the "
                    + expected.rows() + " expected");
        }
        return checksum;
    }

    private static void await(RunningJob job, BooleanSupplier condition) throws Exception {
        while (!condition.getAsBoolean()) {
            job.requireAlive();
            Thread.sleep(20);
        }
    }

    /** By the consumers of the job that runs in this JVM. */
    static long consumed() {
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        try {
            double sum = 0;
            for (ObjectName consumer : beans.queryNames(
                    new ObjectName("kafka.consumer:type=consumer-fetch-manager-metrics,client-id=*"), null)) {
                if (!consumer.getKeyProperty("client-id").equals(Topics.OBSERVER)) {
                    sum += (Double) beans.getAttribute(consumer, "records-consumed-total");
                }
            }
            return (long) sum;
        } catch (JMException e) {
            // A consumer is just starting or ending.
            return consumed();
        }
    }
}
