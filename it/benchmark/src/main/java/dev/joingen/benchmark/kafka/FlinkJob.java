package dev.joingen.benchmark.kafka;

import dev.joingen.benchmark.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A job on an embedded Flink, which is told through its REST interface when to take a checkpoint. */
final class FlinkJob implements RunningJob {
    private final FutureTask<Void> main;
    private final RestClusterClient<String> client;

    /** A generated job takes the arguments, and a peer the environment. */
    interface Main {
        void run(String[] args, Supplier<StreamExecutionEnvironment> environment) throws Exception;
    }

    FlinkJob(Trial trial, Path folder, List<String> parameters, Main job) throws Exception {
        String port = Integer.toString(Broker.freePort());
        main = new FutureTask<>(() -> {
            List<String> flags = new ArrayList<>(trial.flags(folder));
            flags.addAll(List.of("--conf=rest.bind-port=" + port, "--param=servers=" + Broker.address()));
            flags.addAll(parameters);
            Configuration options = trial.optionsOfAGeneratedJob(folder);
            options.setString("rest.bind-port", port);
            job.run(flags.toArray(String[]::new), () -> StreamExecutionEnvironment.getExecutionEnvironment(options));
            return null;
        });
        new Thread(main, "job").start();
        client = new RestClusterClient<>(
                Configuration.fromMap(Map.of(
                        "rest.address",
                        "127.0.0.1",
                        "rest.port",
                        port,
                        "rest.retry.delay",
                        "100ms",
                        "rest.retry.max-attempts",
                        "600")),
                "benchmark");
    }

    private JobID id() throws Exception {
        while (client.listJobs().get().isEmpty()) {
            requireAlive();
            Thread.sleep(100);
        }
        return client.listJobs().get().iterator().next().getJobId();
    }

    @Override
    public void checkpoint() throws Exception {
        client.triggerCheckpoint(id(), CheckpointType.CONFIGURED).get();
    }

    @Override
    public void requireAlive() throws Exception {
        if (main.isDone()) {
            main.get();
            throw new IllegalStateException("the job has ended");
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The cluster may be gone before it answers.
    public void stop() throws Exception {
        try (client) {
            client.cancel(id());
            main.get();
        } catch (ExecutionException e) {
            // That is how a job's main learns that it was cancelled.
        }
    }
}
