package dev.joingen.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.runtime.checkpoint.AbstractCheckpointStats;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.FileUtils;

/** One run of one variant. The clock starts when the warm-up has left the job, and stops when the job has ended. */
record Trial(Scenario scenario, Backend backend, Variant variant, long rows, long delay, long warmUpMillis) {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final long WARM_UP_MILLIS = 2_000;

    Trial(Scenario scenario, Backend backend, Variant variant, long rows) {
        this(scenario, backend, variant, rows, scenario.delay(), WARM_UP_MILLIS);
    }

    /** Takes a trial as JSON, and prints its sample. */
    public static void main(String[] args) throws Exception {
        System.out.println(
                JSON.writeValueAsString(JSON.readValue(args[0], Trial.class).run()));
    }

    /** {@code BENCHMARK_JAVA_OPTIONS} go to that JVM, such as those for a profile. */
    Sample runInItsOwnJvm() throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms" + scenario.heap(),
                "-Xmx" + scenario.heap(),
                "-XX:+AlwaysPreTouch",
                "--add-opens=java.base/java.lang=ALL-UNNAMED",
                "--add-opens=java.base/java.util=ALL-UNNAMED"));
        Stream.ofNullable(System.getenv("BENCHMARK_JAVA_OPTIONS"))
                .flatMap(Pattern.compile(" +")::splitAsStream)
                .forEach(command::add);
        command.addAll(List.of(
                "-cp", System.getProperty("java.class.path"), Trial.class.getName(), JSON.writeValueAsString(this)));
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

    Sample run() throws Exception {
        Path checkpoints = Files.createTempDirectory("joingen-benchmark-");
        Configuration options = options(checkpoints);
        StreamExecutionEnvironment environment = new StreamExecutionEnvironment(options);
        variant.wire(scenario, new Feed(scenario, rows, delay, warmUpMillis).into(environment));
        MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(options)
                .setNumSlotsPerTaskManager(1)
                .build());
        try {
            cluster.start();
            return measure(
                    cluster,
                    cluster.submitJob(environment.getStreamGraph().getJobGraph())
                            .get()
                            .getJobID());
        } finally {
            cluster.closeAsync().join();
            FileUtils.deleteDirectory(checkpoints.toFile());
        }
    }

    private Configuration options(Path checkpoints) {
        return Configuration.fromMap(Map.ofEntries(
                Map.entry("parallelism.default", "1"),
                Map.entry("pipeline.object-reuse", "true"),
                Map.entry("pipeline.generic-types", "false"),
                Map.entry("restart-strategy.type", "none"),
                Map.entry("rest.bind-port", "0"),
                Map.entry("rest.bind-address", "127.0.0.1"),
                Map.entry("state.backend.type", backend == Backend.HEAP ? "hashmap" : "rocksdb"),
                Map.entry("state.backend.rocksdb.use-bloom-filter", "true"),
                Map.entry("state.backend.rocksdb.memory.partitioned-index-filters", "true"),
                Map.entry("taskmanager.memory.managed.size", "512mb"),
                Map.entry("execution.checkpointing.interval", scenario.checkpointInterval(backend)),
                Map.entry("execution.checkpointing.min-pause", "250ms"),
                Map.entry("execution.checkpointing.incremental", "true"),
                Map.entry("execution.checkpointing.dir", checkpoints.toUri().toString()),
                Map.entry("execution.checkpointing.checkpoints-after-tasks-finish", "false"),
                Map.entry("web.checkpoints.history", "10000")));
    }

    private Sample measure(MiniCluster cluster, JobID job) throws Exception {
        CompletableFuture<JobResult> end = cluster.requestJobResult(job);
        CompletableFuture<Void> warm = nextPause(end);
        while (!end.isDone() && !allRun(cluster, job)) {
            Thread.sleep(10);
        }
        long before = cluster.triggerCheckpoint(job, CheckpointType.CONFIGURED).get();
        Checksum.take();
        long cpu = cpuNanos();
        long started = System.nanoTime();
        warm.complete(null);

        CompletableFuture<Void> last = nextPause(end);
        long after = cluster.triggerCheckpoint(job, CheckpointType.CONFIGURED).get();
        last.complete(null);
        end.get().toJobExecutionResult(getClass().getClassLoader());
        double seconds = (System.nanoTime() - started) / 1e9;
        double cpuSeconds = (cpuNanos() - cpu) / 1e9;

        List<AbstractCheckpointStats> taken = requireNonNull(
                        cluster.getArchivedExecutionGraph(job).get().getCheckpointStatsSnapshot())
                .getHistory()
                .getCheckpoints()
                .stream()
                .filter(one -> one.getStatus().isCompleted()
                        && one.getCheckpointId() > before
                        && one.getCheckpointId() <= after)
                .toList();
        long pause = taken.stream()
                .flatMap(one -> one.getAllTaskStateStats().stream())
                .mapToLong(task ->
                        task.getSummaryStats().getSyncCheckpointDurationStats().getMaximum())
                .max()
                .orElseThrow();
        long bytes = taken.stream()
                .filter(one -> one.getCheckpointId() == after)
                .findFirst()
                .orElseThrow()
                .getStateSize();
        return new Sample(rows, cpuSeconds, seconds, taken.size(), bytes, pause, Checksum.take());
    }

    private static boolean allRun(MiniCluster cluster, JobID job) throws Exception {
        return cluster.getExecutionGraph(job).get().getAllVertices().values().stream()
                .allMatch(task -> task.getAggregateState() == ExecutionState.RUNNING);
    }

    private CompletableFuture<Void> nextPause(CompletableFuture<JobResult> end) throws Exception {
        while (!end.isDone()) {
            CompletableFuture<Void> pause = Feed.PAUSES.poll(1, TimeUnit.SECONDS);
            if (pause != null) {
                return pause;
            }
        }
        end.get().toJobExecutionResult(getClass().getClassLoader());
        throw new IllegalStateException("the job ended before its source did");
    }

    /** Of the whole process: the tasks, RocksDB's threads, the collector and the compiler. */
    private static long cpuNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }
}
