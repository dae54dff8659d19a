package dev.joingen.benchmark;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.checkpoint.AbstractCheckpointStats;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * A trial whose rows come from a {@link Feed}, in stretches that each end in a checkpoint. The clock runs neither in the warm-up, nor while
 * the state fills, nor while it drains at the end.
 */
final class FedRun {
    /** Ten seconds of event time, which is how often a generated job takes checkpoints. */
    private static final int ROWS_PER_CHECKPOINT = 100_000;

    private static final int ROWS_PER_WARM_UP_CHECKPOINT = 50_000;
    private static final int MOST_WARM_UP_ROWS = 3_000_000;
    private static final long WARM_UP_LEAD = Duration.ofDays(30).toMillis();

    private final Trial trial;
    private final MiniCluster cluster;
    private final Path folder;
    private final JobGraph graph;
    private JobID job = new JobID();
    private CompletableFuture<JobResult> end = new CompletableFuture<>();
    private long lastCheckpoint;
    private long nanos;

    private FedRun(Trial trial, MiniCluster cluster, Path folder, JobGraph graph) {
        this.trial = trial;
        this.cluster = cluster;
        this.folder = folder;
        this.graph = graph;
    }

    static Sample run(Trial trial, Path folder) throws Exception {
        Configuration options = trial.optionsOfAGeneratedJob(folder);
        StreamExecutionEnvironment environment = new StreamExecutionEnvironment(options);
        trial.variant().wire(trial.scenario(), new Feed(trial.delay()).into(environment));
        MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(options)
                .setNumSlotsPerTaskManager(trial.scenario() == Scenario.RESCALED ? 3 : 1)
                .build());
        try {
            cluster.start();
            return new FedRun(
                            trial, cluster, folder, environment.getStreamGraph().getJobGraph())
                    .measure();
        } finally {
            cluster.closeAsync().join();
        }
    }

    /** The feed stays one subtask. It returns once all tasks run. */
    private void start(int parallelism) throws Exception {
        for (JobVertex vertex : graph.getVertices()) {
            vertex.setParallelism(vertex.isInputVertex() ? 1 : parallelism);
        }
        job = new JobID();
        graph.setJobID(job);
        cluster.submitJob(graph).get();
        end = cluster.requestJobResult(job);
        while (!end.isDone() && !allRun()) {
            Thread.sleep(10);
        }
    }

    /** Returns how many milliseconds the restore took. */
    private long rescale(int parallelism) throws Exception {
        String savepoint = cluster.stopWithSavepoint(job, folder.toString(), false, SavepointFormatType.NATIVE)
                .get();
        end.get();
        graph.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(savepoint));
        long started = System.nanoTime();
        start(parallelism);
        return Duration.ofNanos(System.nanoTime() - started).toMillis();
    }

    private Sample measure() throws Exception {
        boolean rescales = trial.scenario() == Scenario.RESCALED;
        start(rescales ? 2 : 1);
        warmUp();
        feed(0, trial.fill());
        long restore = rescales ? rescale(3) : 0;
        long before = lastCheckpoint;
        double cpu = Trial.cpuSeconds();
        nanos = 0;
        feed(trial.fill(), trial.fill() + trial.rows());
        double cpuSeconds = Trial.cpuSeconds() - cpu;
        CompletableFuture.anyOf(Feed.end(), end).get();
        end.get().toJobExecutionResult(getClass().getClassLoader());

        List<AbstractCheckpointStats> taken = requireNonNull(
                        cluster.getArchivedExecutionGraph(job).get().getCheckpointStatsSnapshot())
                .getHistory()
                .getCheckpoints()
                .stream()
                .filter(one -> one.getStatus().isCompleted()
                        && one.getCheckpointId() > before
                        && one.getCheckpointId() <= lastCheckpoint)
                .toList();
        long pause = taken.stream()
                .flatMap(one -> one.getAllTaskStateStats().stream())
                .mapToLong(task ->
                        task.getSummaryStats().getSyncCheckpointDurationStats().getMaximum())
                .max()
                .orElseThrow();
        long bytes = taken.stream()
                .filter(one -> one.getCheckpointId() == lastCheckpoint)
                .findFirst()
                .orElseThrow()
                .getStateSize();
        return new Sample(trial.rows(), cpuSeconds, nanos / 1e9, taken.size(), bytes, pause, restore, Checksum.take());
    }

    private void warmUp() throws Exception {
        long until = System.currentTimeMillis() + trial.warmUpMillis();
        for (long first = 0;
                first < MOST_WARM_UP_ROWS && System.currentTimeMillis() < until;
                first += ROWS_PER_WARM_UP_CHECKPOINT) {
            stretch(
                    trial.scenario().rows(first, ROWS_PER_WARM_UP_CHECKPOINT, Scenario.START - WARM_UP_LEAD, true),
                    ROWS_PER_WARM_UP_CHECKPOINT);
        }
    }

    private void feed(long from, long to) throws Exception {
        for (long first = from; first < to; first += ROWS_PER_CHECKPOINT) {
            int count = (int) Math.min(ROWS_PER_CHECKPOINT, to - first);
            stretch(trial.scenario().rows(first, count, Scenario.START, false), count);
        }
    }

    private void stretch(IntFunction<Event> rows, int count) throws Exception {
        long started = System.nanoTime();
        CompletableFuture.anyOf(Feed.emit(rows, count), end).get();
        if (end.isDone()) {
            end.get().toJobExecutionResult(getClass().getClassLoader());
        }
        lastCheckpoint =
                cluster.triggerCheckpoint(job, CheckpointType.CONFIGURED).get();
        nanos += System.nanoTime() - started;
    }

    private boolean allRun() throws Exception {
        AccessExecutionGraph tasks = cluster.getExecutionGraph(job).get();
        return tasks.getState() == JobStatus.RUNNING
                && StreamSupport.stream(tasks.getAllExecutionVertices().spliterator(), false)
                        .allMatch(task -> task.getExecutionState() == ExecutionState.RUNNING);
    }
}
