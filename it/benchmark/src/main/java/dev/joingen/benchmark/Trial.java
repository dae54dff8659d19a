package dev.joingen.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joingen.benchmark.generated.support.job.Flags;
import dev.joingen.benchmark.generated.support.job.Job;
import dev.joingen.benchmark.kafka.Broker;
import dev.joingen.benchmark.kafka.KafkaRun;
import dev.joingen.benchmark.kafka.Topics;
import dev.joingen.benchmark.kafka.WideRun;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.util.FileUtils;

/**
 * One run of one variant.
 *
 * @param fill how many rows come before the timed ones
 */
public record Trial(
        Scenario scenario, Backend backend, Variant variant, long fill, long rows, long delay, long warmUpMillis) {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final long WARM_UP_MILLIS = 5_000;

    Trial(Scenario scenario, Backend backend, Variant variant, long rows) {
        this(scenario, backend, variant, scenario.fill(), rows, scenario.delay(), WARM_UP_MILLIS);
    }

    /** Takes a trial as JSON, and prints its sample. */
    public static void main(String[] args) throws Exception {
        System.out.println(
                JSON.writeValueAsString(JSON.readValue(args[0], Trial.class).run()));
        System.exit(0);
    }

    /** {@code BENCHMARK_JAVA_OPTIONS} go to that JVM, such as those for a profile. */
    Sample runInItsOwnJvm() throws IOException, InterruptedException {
        fillTopics();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms" + scenario.heap(),
                "-Xmx" + scenario.heap(),
                "-XX:+AlwaysPreTouch",
                "-XX:-UseDynamicNumberOfCompilerThreads",
                "-D" + Broker.ADDRESS + "=" + System.getProperty(Broker.ADDRESS),
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED"));
        Stream.ofNullable(System.getenv("BENCHMARK_JAVA_OPTIONS"))
                .flatMap(Pattern.compile(" +")::splitAsStream)
                .forEach(command::add);
        command.addAll(List.of("-cp", classPath(), Trial.class.getName(), JSON.writeValueAsString(this)));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<String> printed = new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .filter(line -> line.startsWith("{"))
                .toList();
        if (process.waitFor() != 0) {
            throw new IOException(this + " failed");
        }
        return JSON.readValue(printed.get(0), Sample.class);
    }

    /** Flink and Kafka Streams each bring their own RocksDB, under the same class names. */
    private String classPath() {
        String other = variant == Variant.STREAMS ? "frocksdbjni" : "rocksdbjni";
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !new File(entry).getName().startsWith(other))
                .collect(Collectors.joining(File.pathSeparator));
    }

    void fillTopics() throws IOException, InterruptedException {
        try {
            if (scenario.isWide()) {
                WideRun.fill(this);
            } else if (scenario.isKafka()) {
                try (Topics topics = new Topics()) {
                    topics.fill(KafkaRun.shopOf(this));
                }
            }
        } catch (ExecutionException e) {
            throw new IOException(e);
        }
    }

    Sample run() throws Exception {
        Path folder = Files.createTempDirectory("joingen-benchmark-");
        try {
            return scenario.isWide()
                    ? WideRun.run(this, folder)
                    : scenario.isKafka() ? KafkaRun.run(this, folder) : FedRun.run(this, folder);
        } finally {
            FileUtils.deleteDirectoryQuietly(folder.toFile());
        }
    }

    /** All that a job is told beyond its defaults. It takes checkpoints only when the run asks for one. */
    public List<String> flags(Path folder) {
        return Stream.of(
                        "parallelism.default=1",
                        "state.backend.type=" + (backend == Backend.HEAP ? "hashmap" : "rocksdb"),
                        "execution.checkpointing.interval=1000d",
                        "execution.checkpointing.dir=" + folder.toUri(),
                        "restart-strategy.type=none",
                        "rest.bind-address=127.0.0.1",
                        "rest.bind-port=0",
                        "web.checkpoints.history=10000")
                .map(option -> "--conf=" + option)
                .toList();
    }

    /** The peers get them too: object reuse, incremental checkpoints, and RocksDB's memory, threads, Bloom filters and partitioned indexes. */
    public Configuration optionsOfAGeneratedJob(Path folder) {
        Job job = new Job(
                "benchmark", Job.Sources.ENDLESS, Flags.parse(flags(folder).toArray(String[]::new)));
        return Configuration.fromMap(job.environment().getConfiguration().toMap());
    }

    /**
     * Of the whole process, with RocksDB's threads and the collector. It leaves out the thread that conducts the run, and the compiler, which
     * on two cores is still busy after a minute, and in a job that runs for days is not.
     */
    public static double cpuSeconds() throws IOException {
        long process =
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
        return (process - ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - compilerNanos()) / 1e9;
    }

    /** As Linux has counted them. */
    private static long compilerNanos() throws IOException {
        long nanos = 0;
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
            for (Path thread : threads) {
                try {
                    if (Files.readString(thread.resolve("comm")).contains("CompilerThre")) {
                        nanos += Long.parseLong(
                                Files.readString(thread.resolve("schedstat")).split(" ", -1)[0]);
                    }
                } catch (IOException e) {
                    // The thread has just ended, so it is none of the compiler's.
                }
            }
        }
        return nanos;
    }
}
