package dev.joingen.it;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.AccessExecutionVertex;
import org.apache.flink.runtime.jobgraph.tasks.CheckpointCoordinatorConfiguration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A Flink cluster in this JVM, to which jobs submit themselves through REST, and whose TaskManagers a test can end. */
final class LocalCluster implements AutoCloseable {
    private static final int TASK_MANAGERS = 2;

    private final MiniCluster cluster;
    private final List<Integer> running = new ArrayList<>(List.of(0, 1));
    private int started = TASK_MANAGERS;

    LocalCluster() throws Exception {
        Configuration options = Configuration.fromMap(Map.of(
                "rest.bind-port",
                "0",
                "rest.address",
                "127.0.0.1",
                "rest.bind-address",
                "127.0.0.1",
                "taskmanager.bind-host",
                "127.0.0.1",
                "taskmanager.host",
                "127.0.0.1",
                "jobmanager.bind-host",
                "127.0.0.1",
                "taskmanager.memory.managed.size",
                "256mb",
                "taskmanager.memory.network.min",
                "32mb",
                "taskmanager.memory.network.max",
                "32mb"));
        cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(options)
                .setNumTaskManagers(TASK_MANAGERS)
                .setNumSlotsPerTaskManager(2)
                .build());
        cluster.start();
        Context.submitTo(cluster.getRestAddress().get());
    }

    /** Waits until all of the job's tasks run, and returns its id. */
    JobID awaitRunning(Jobs.Running job) throws Exception {
        job.await(
                "the job to run",
                () -> current().isPresent() && allRun(current().orElseThrow()));
        return current().orElseThrow();
    }

    private Optional<JobID> current() throws Exception {
        return cluster.listJobs().get().stream()
                .filter(job -> !job.getJobState().isGloballyTerminalState())
                .map(JobStatusMessage::getJobId)
                .findFirst();
    }

    private boolean allRun(JobID job) throws Exception {
        AccessExecutionGraph graph = cluster.getExecutionGraph(job).get();
        return graph.getState() == JobStatus.RUNNING
                && tasks(graph)
                        .allMatch(task -> task.getExecutionState() == ExecutionState.RUNNING
                                || task.getExecutionState() == ExecutionState.FINISHED);
    }

    private static Stream<? extends AccessExecutionVertex> tasks(AccessExecutionGraph graph) {
        return StreamSupport.stream(graph.getAllExecutionVertices().spliterator(), false);
    }

    CheckpointCoordinatorConfiguration checkpointing(JobID job) throws Exception {
        return cluster.getExecutionGraph(job).get().getCheckpointCoordinatorConfiguration();
    }

    /** How often the job has started anew. */
    int restarts(JobID job) throws Exception {
        return tasks(cluster.getExecutionGraph(job).get())
                .mapToInt(task -> task.getCurrentExecutionAttempt().getAttemptNumber())
                .max()
                .orElse(0);
    }

    /** Replaces a TaskManager. The job needs both if its parallelism is 3. */
    void kill(int which) throws Exception {
        cluster.terminateTaskManager(running.get(which)).get();
        cluster.startTaskManager();
        running.set(which, started++);
    }

    /** Stops the job with a savepoint, and returns that. To drain is to end all inputs first. */
    String stop(Jobs.Running job, Path folder, boolean drain) throws Exception {
        String savepoint = cluster.stopWithSavepoint(
                        awaitRunning(job), folder.toUri().toString(), drain, SavepointFormatType.CANONICAL)
                .get();
        job.task().get();
        return savepoint;
    }

    @Override
    public void close() {
        Context.reset();
        cluster.closeAsync().join();
    }

    /** Only a subclass may set what {@code getExecutionEnvironment} gives, as {@code flink run} does. */
    @SuppressWarnings("try")
    private static final class Context extends StreamExecutionEnvironment {
        static void submitTo(URI rest) {
            initializeContextEnvironment(options -> new StreamExecutionEnvironment(new Configuration(options)
                    .set(DeploymentOptions.TARGET, "remote")
                    .set(DeploymentOptions.ATTACHED, true)
                    .set(RestOptions.ADDRESS, rest.getHost())
                    .set(RestOptions.PORT, rest.getPort())));
        }

        static void reset() {
            resetContextEnvironment();
        }
    }
}
