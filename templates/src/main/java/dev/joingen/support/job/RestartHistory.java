package dev.joingen.support.job;

import java.lang.reflect.Field;
import java.net.URI;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.client.deployment.StandaloneClusterId;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterJobClient;
import org.apache.flink.runtime.rest.messages.EmptyRequestBody;
import org.apache.flink.runtime.rest.messages.JobExceptionsHeaders;
import org.apache.flink.runtime.rest.messages.JobExceptionsInfoWithHistory.RootExceptionInfo;
import org.apache.flink.runtime.rest.messages.job.JobExceptionsMessageParameters;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The causes of a job's restarts. Flink tells a client of them only in the exception history of its REST API. */
final class RestartHistory implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RestartHistory.class);
    private static final long PATIENCE_SECONDS = 5;
    private static final Pattern CAUSE =
            Pattern.compile("(?m)(?:\\A|^Caused by: )(?:\\S+\\.(?:SerializedThrowable|JobException): )*(.*)");

    private final JobClient job;
    private final Configuration options;
    private @Nullable RestClusterClient<StandaloneClusterId> rest;
    private long newestSeen = Long.MIN_VALUE;
    private boolean closed;

    RestartHistory(JobClient job, ReadableConfig options) {
        this.job = job;
        this.options = Configuration.fromMap(options.toMap()).set(RestOptions.RETRY_MAX_ATTEMPTS, 0);
    }

    /** The root cause of each restart since the last call, oldest first. None if the API cannot be asked. */
    synchronized List<String> newCauses() {
        try {
            List<RootExceptionInfo> unseen = closed
                    ? List.of()
                    : history().stream()
                            .filter(failure -> failure.getTimestamp() > newestSeen)
                            .sorted(Comparator.comparingLong(RootExceptionInfo::getTimestamp))
                            .toList();
            // The failure that ends a job is in the history too, and is reported otherwise.
            if (unseen.isEmpty() || isEnding()) {
                return List.of();
            }
            newestSeen = unseen.get(unseen.size() - 1).getTimestamp();
            return unseen.stream()
                    .map(failure -> rootCause(failure.getStacktrace()))
                    .toList();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (Exception e) {
            LOG.debug("The job's exception history cannot be read.", e);
        }
        return List.of();
    }

    private static String rootCause(String stackTrace) {
        return CAUSE.matcher(stackTrace)
                .results()
                .reduce((outer, inner) -> inner)
                .orElseThrow()
                .group(1);
    }

    private boolean isEnding() throws InterruptedException, ExecutionException, TimeoutException {
        JobStatus status = job.getJobStatus().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        return status == JobStatus.FAILING || status.isTerminalState();
    }

    private List<RootExceptionInfo> history() throws Exception {
        if (rest == null) {
            if (job instanceof MiniClusterJobClient) {
                // An embedded Flink listens on a free port, which nothing public tells.
                Field cluster = MiniClusterJobClient.class.getDeclaredField("miniCluster");
                cluster.setAccessible(true);
                URI address = ((MiniCluster) cluster.get(job)).getRestAddress().get(PATIENCE_SECONDS, TimeUnit.SECONDS);
                options.set(RestOptions.ADDRESS, address.getHost()).set(RestOptions.PORT, address.getPort());
            }
            rest = new RestClusterClient<>(options, StandaloneClusterId.getInstance());
        }
        JobExceptionsMessageParameters parameters = new JobExceptionsMessageParameters();
        parameters.jobPathParameter.resolve(job.getJobID());
        return rest.sendRequest(JobExceptionsHeaders.getInstance(), parameters, EmptyRequestBody.getInstance())
                .get(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .getExceptionHistory()
                .getEntries();
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (rest != null) {
            rest.close();
        }
    }
}
