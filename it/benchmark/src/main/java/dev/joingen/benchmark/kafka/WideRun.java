package dev.joingen.benchmark.kafka;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joingen.benchmark.Sample;
import dev.joingen.benchmark.Scenario;
import dev.joingen.benchmark.Trial;
import dev.joingen.benchmark.Variant;
import dev.joingen.benchmark.generated.WideTableJob;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.flink.api.common.time.Deadline;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A trial of the wide table, from Kafka to Kafka. Each part of it lasts until the results' topic, compacted, has the right checksum. */
public final class WideRun {
    private static final Duration CHECKPOINTS = Duration.ofSeconds(10);
    private static final Duration CHECKPOINTS_AT_THE_END = Duration.ofSeconds(2);
    private static final Duration PATIENCE = Duration.ofMinutes(20);
    private static final int LIVE_BATCH = 100_000;

    private final ObjectMapper json = new ObjectMapper();
    private final Trial trial;
    private final Topics topics;
    private final Database database;
    private final Map<String, Long> written = new HashMap<>();
    private long checksum;
    private long checkpoints;

    private WideRun(Trial trial, Topics topics) {
        this.trial = trial;
        this.topics = topics;
        this.database = new Database(loadOf(trial));
    }

    private static long loadOf(Trial trial) {
        return trial.scenario() == Scenario.WIDE_LOAD ? trial.rows() : trial.fill();
    }

    private static String sharedTopics(Trial trial) {
        return trial.scenario() + "-" + loadOf(trial) + "-";
    }

    /** The topics of a load are filled once, and not by the process that is measured. */
    public static void fill(Trial trial) throws ExecutionException, InterruptedException {
        try (Topics topics = new Topics()) {
            if (trial.scenario() == Scenario.WIDE_LOAD && !topics.has(sharedTopics(trial) + Database.Table.ITEMS)) {
                new WideRun(trial, topics).create(sharedTopics(trial));
            }
        }
    }

    public static Sample run(Trial trial, Path folder) throws Exception {
        try (Topics topics = new Topics()) {
            Sample sample = new WideRun(trial, topics).measure(folder);
            topics.clean();
            return sample;
        }
    }

    private void create(String prefix) throws ExecutionException, InterruptedException {
        for (Database.Table table : Database.Table.values()) {
            topics.create(prefix + table);
        }
        send(prefix, loadOf(trial));
    }

    private void send(String prefix, long count) {
        for (long i = 0; i < count; i++) {
            Database.Message message = database.next();
            topics.send(prefix + message.table(), message.key(), message.value());
        }
        topics.flush();
    }

    private Sample measure(Path folder) throws Exception {
        boolean isLive = trial.scenario() == Scenario.WIDE_LIVE;
        String prefix = isLive ? "results-" + UUID.randomUUID() : sharedTopics(trial);
        if (isLive) {
            create(prefix);
        } else {
            Stream.generate(database::next).limit(trial.rows()).forEach(message -> {});
        }
        String results = topics.newResults();
        topics.follow(results);
        long started = System.nanoTime();
        RunningJob job = new FlinkJob(
                trial,
                folder,
                List.of("--param=topics=" + prefix, "--param=results=" + results),
                (args, environment) -> {
                    if (trial.variant() == Variant.NATIVE) {
                        WideTableJob.main(args);
                    } else {
                        WideSqlPeer.run(trial.variant(), prefix, results, environment.get());
                    }
                });
        await(job, loadOf(trial));
        double cpuSeconds = wholeProcessSeconds();
        if (isLive) {
            started = System.nanoTime();
            checkpoints = 0;
            double before = Trial.cpuSeconds();
            for (long sent = 0; sent < trial.rows(); ) {
                long batch = Math.min(LIVE_BATCH, trial.rows() - sent);
                send(prefix, batch);
                sent += batch;
                await(job, trial.fill() + sent);
            }
            cpuSeconds = Trial.cpuSeconds() - before;
        }
        double seconds = (System.nanoTime() - started) / 1e9;
        job.checkpoint();
        long bytes = size(folder);
        job.stop();
        return new Sample(trial.rows(), cpuSeconds, seconds, checkpoints, bytes, 0, 0, checksum);
    }

    private void await(RunningJob job, long messages) throws Exception {
        long expected = database.checksum();
        Deadline patience = Deadline.fromNow(PATIENCE);
        long last = System.nanoTime();
        while (checksum != expected) {
            job.requireAlive();
            if (patience.isOverdue()) {
                throw new IllegalStateException(
                        trial + " has " + written.size() + " rows, which are not those expected");
            }
            if (System.nanoTime() - last
                    > (KafkaRun.consumed() < messages ? CHECKPOINTS : CHECKPOINTS_AT_THE_END).toNanos()) {
                job.checkpoint();
                checkpoints++;
                last = System.nanoTime();
            }
            for (ConsumerRecord<byte[], byte[]> result : topics.poll()) {
                long hash = result.value() == null ? 0 : Database.hash(json.readTree(result.value()));
                Long before = written.put(json.readTree(result.key()).get("id").asText(), hash);
                checksum += hash - (before == null ? 0 : before);
            }
        }
    }

    /** With the start and the compiler, and without the thread that conducts the run. */
    private static double wholeProcessSeconds() {
        return (ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos()
                        - ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime())
                / 1e9;
    }

    /** The folder has only the last checkpoint, once Flink has deleted the one before. */
    private static long size(Path folder) throws IOException, InterruptedException {
        Thread.sleep(CHECKPOINTS_AT_THE_END.toMillis());
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .mapToLong(file -> file.toFile().length())
                    .sum();
        }
    }
}
