package dev.joingen.support.job;

import dev.joingen.support.DataException;
import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.serial.UnreadableStateException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.client.program.MutatedConfigurationException;
import org.apache.flink.core.execution.DetachedJobExecutionResult;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.JobListener;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One run of a job: its progress, its summary, and its failure in plain words. */
final class JobRun implements JobListener {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(10);
    private static final Duration RESTARTS_INTERVAL = Duration.ofSeconds(3);

    private final String name;
    private final Summary summary;
    private final Secrets secrets;
    private final StreamExecutionEnvironment environment;
    private final long started = System.nanoTime();
    private final ScheduledExecutorService progress = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "joingen progress");
        thread.setDaemon(true);
        return thread;
    });
    private volatile @Nullable JobClient client;
    private volatile @Nullable RestartHistory restarts;

    JobRun(String name, Summary summary, Secrets secrets, StreamExecutionEnvironment environment) {
        this.environment = environment;
        this.secrets = secrets;
        this.name = name;
        this.summary = summary;
    }

    JobExecutionResult execute() throws Exception {
        // Registering it would also set an option, which a cluster may not allow.
        environment.getJobListeners().add(this);
        try {
            JobExecutionResult result = environment.execute(name);
            if (!(result instanceof DetachedJobExecutionResult)) {
                Console.say(
                        name + " finished in " + elapsed() + "\n" + summary.table(result.getAllAccumulatorResults()));
            }
            return result;
        } catch (InterruptedException e) {
            cancel();
            throw e;
        } catch (MutatedConfigurationException e) {
            throw new JobException(name + " cannot start: the cluster has execution.program-config.enabled: false.\n"
                    + secrets.hiddenIn(String.valueOf(e.getMessage()))
                    + "\nLeave these options out, or list them in execution.program-config.wildcards. Flink SQL sets"
                    + " options of its own, so a job with strategy: sql or a connector needs table;__table there.");
        } catch (Exception e) {
            throw secrets.hiddenIn(plainly(e));
        } finally {
            progress.shutdownNow();
            Optional.ofNullable(restarts).ifPresent(RestartHistory::close);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void onJobSubmitted(@Nullable JobClient submitted, @Nullable Throwable failure) {
        client = submitted;
        if (submitted != null) {
            long every = PROGRESS_INTERVAL.toMillis();
            progress.scheduleWithFixedDelay(() -> showProgress(submitted), every, every, TimeUnit.MILLISECONDS);
            RestartHistory history = new RestartHistory(submitted, environment.getConfiguration());
            restarts = history;
            progress.scheduleWithFixedDelay(
                    () -> showRestarts(history),
                    RESTARTS_INTERVAL.toMillis(),
                    RESTARTS_INTERVAL.toMillis(),
                    TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void onJobExecuted(@Nullable JobExecutionResult result, @Nullable Throwable failure) {
        progress.shutdownNow();
    }

    private void showRestarts(RestartHistory history) {
        for (String cause : history.newCauses()) {
            Console.say(name + " restarts after a failure: " + Printable.line(secrets.hiddenIn(cause)));
        }
    }

    private void showProgress(JobClient running) {
        try {
            Map<String, Object> counts = running.getAccumulators().get(PROGRESS_INTERVAL.toSeconds(), TimeUnit.SECONDS);
            JobStatus status = running.getJobStatus().get(PROGRESS_INTERVAL.toSeconds(), TimeUnit.SECONDS);
            Console.say(name + " after " + elapsed() + ": "
                    + (status == JobStatus.RESTARTING
                            ? "restarting after a failure, which Flink's log shows"
                            : summary.line(counts)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException | IllegalStateException e) {
            // The job is restarting or has just ended. If it has failed, execute says why.
        }
    }

    /** An embedded job would otherwise outlive the thread that was told to stop. */
    private void cancel() throws InterruptedException {
        JobClient running = client;
        try {
            if (running != null) {
                running.cancel().get();
                running.getJobExecutionResult().get();
            }
        } catch (ExecutionException | IllegalStateException e) {
            // A cancelled job ends in an exception, and one that has ended cannot be cancelled.
        }
    }

    /** Flink wraps an error in the data in a hundred lines of its own. Any other failure keeps them. */
    private Exception plainly(Exception failure) {
        return Stream.of(DataException.class, JobException.class, UnreadableStateException.class)
                .flatMap(kind ->
                        ExceptionUtils.findThrowableSerializedAware(
                                failure, kind, getClass().getClassLoader())
                                .stream())
                .findFirst()
                .<Exception>map(cause -> new JobException(name + " failed: " + cause.getMessage()))
                .orElse(failure);
    }

    private String elapsed() {
        return String.format(Locale.ROOT, "%.1f s", (System.nanoTime() - started) / 1e9);
    }
}
