package dev.joingen.support.job;

import dev.joingen.support.DataException;
import dev.joingen.support.JobException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.core.execution.DetachedJobExecutionResult;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.JobListener;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** One run of a job: its progress, its summary, and its failure in plain words. */
final class Run implements JobListener {
    private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(10);

    private final String name;
    private final Summary summary;
    private final Secrets secrets;
    private final long started = System.nanoTime();
    private final ScheduledExecutorService progress = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "joingen progress");
        thread.setDaemon(true);
        return thread;
    });
    private volatile @Nullable JobClient client;

    Run(String name, Summary summary, Secrets secrets) {
        this.secrets = secrets;
        this.name = name;
        this.summary = summary;
    }

    void execute(StreamExecutionEnvironment environment) throws Exception {
        environment.registerJobListener(this);
        try {
            JobExecutionResult result = environment.execute(name);
            if (!(result instanceof DetachedJobExecutionResult)) {
                Console.say(
                        name + " finished in " + elapsed() + "\n" + summary.table(result.getAllAccumulatorResults()));
            }
        } catch (InterruptedException e) {
            cancel();
            throw e;
        } catch (Exception e) {
            throw secrets.hiddenIn(plainly(e));
        } finally {
            progress.shutdownNow();
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public void onJobSubmitted(@Nullable JobClient submitted, @Nullable Throwable failure) {
        client = submitted;
        if (submitted != null) {
            long every = PROGRESS_INTERVAL.toMillis();
            progress.scheduleWithFixedDelay(() -> showProgress(submitted), every, every, TimeUnit.MILLISECONDS);
        }
    }

    @Override
    public void onJobExecuted(@Nullable JobExecutionResult result, @Nullable Throwable failure) {
        progress.shutdownNow();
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
        return Stream.of(DataException.class, JobException.class)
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
