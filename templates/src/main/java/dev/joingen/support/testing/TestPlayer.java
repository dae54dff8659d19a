package dev.joingen.support.testing;

import dev.joingen.support.Change;
import dev.joingen.support.input.Input;
import dev.joingen.support.input.StampedOnArrival;
import dev.joingen.support.time.Watermarks;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.CheckpointType;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.jspecify.annotations.Nullable;

/**
 * Plays one test on a cluster. A checkpoint's barrier passes every operator behind all that was fed before it, so a complete
 * checkpoint shows that the join has come to rest, on any strategy.
 */
final class TestPlayer {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final TestedJoin subject;
    private final Script script;
    private final MiniCluster cluster;
    private final TestHarness bench;
    private final JobID job;
    private final CompletableFuture<JobResult> end;
    private final Verdict verdict;
    private final long[] watermarks;
    private CompletableFuture<Void> fed = CompletableFuture.completedFuture(null);

    /** The input that has been fed since the join was last at rest, or -1. */
    private int busy = -1;

    TestPlayer(TestedJoin subject, Script script, MiniCluster cluster, Configuration options) throws Exception {
        this.subject = subject;
        this.script = script;
        this.cluster = cluster;
        this.bench = TestHarness.open(script, options);
        this.verdict = new Verdict(subject, bench);
        this.watermarks = new long[subject.inputs().size()];
        Arrays.fill(watermarks, Long.MIN_VALUE);
        subject.wiring().accept(bench);
        this.job = cluster.submitJob(bench.environment.getStreamGraph().getJobGraph())
                .get()
                .getJobID();
        this.end = cluster.requestJobResult(job);
    }

    /** What the first expectation that is not met says, or null if all are. It throws if the job fails. */
    @Nullable
    String failure() throws Exception {
        try {
            while (!end.isDone() && !allRun()) {
                Thread.sleep(2);
            }
            for (Script.Act act : script.acts) {
                String failure = perform(act);
                if (failure != null) {
                    return failure;
                }
            }
            return null;
        } finally {
            if (!end.isDone()) {
                CompletableFuture.allOf(cluster.cancelJob(job).exceptionally(ended -> null), end)
                        .get();
            }
        }
    }

    private boolean allRun() throws Exception {
        AccessExecutionGraph graph = cluster.getExecutionGraph(job).get();
        return graph.getState() == JobStatus.RUNNING
                && graph.getAllVertices().values().stream()
                        .allMatch(task -> task.getAggregateState() == ExecutionState.RUNNING);
    }

    private @Nullable String perform(Script.Act act) throws Exception {
        if (act instanceof Script.Row row) {
            feed(subject.inputs().get(row.input()), row);
        } else if (act instanceof Script.Mark mark) {
            advance(mark.input(), mark.time());
        } else if (act instanceof Script.End) {
            finish();
        } else {
            rest();
            return verdict.on(act, watermarks);
        }
        return null;
    }

    @SuppressWarnings("unchecked")
    private <I> void feed(TestedJoin.Port<I> port, Script.Row given) throws Exception {
        Input<I> input = port.input();
        I row = (I) given.row();
        if (input instanceof StampedOnArrival<I> unstamped && input.time(row) == null) {
            row = unstamped.stamped(
                    row,
                    Instant.ofEpochMilli(
                            watermarks[given.input()] == Long.MIN_VALUE ? 0 : watermarks[given.input()] + 1));
        }
        // A job rejects such a row.
        if (Watermarks.isTooFarAhead(input.time(row), input.timeSettings().maxAhead())) {
            return;
        }
        verdict.fed(new Script.Row(given.input(), given.number(), given.kind(), row));
        if (port.table()) {
            return;
        }
        long number = bench.elements.size();
        bench.elements.add(input.has(Input.Trait.CHANGES) ? new Change<>(given.kind(), row) : row);
        Instant time = input.time(row);
        long stamp = time == null ? Long.MIN_VALUE : time.toEpochMilli();
        send(given.input(), output -> output.collect(number, stamp));
        if (time != null) {
            advance(given.input(), stamp - input.timeSettings().delay().toMillis() - 1);
        }
    }

    private void advance(int input, long watermark) throws Exception {
        if (watermark > watermarks[input]) {
            watermarks[input] = watermark;
            send(input, output -> output.emitWatermark(new Watermark(watermark)));
        }
    }

    /** Between inputs the join comes to rest, so that it sees all in the test's order. */
    private void send(int input, Consumer<ReaderOutput<Long>> work) throws Exception {
        if (busy != input) {
            rest();
        }
        busy = input;
        fed = bench.pipe(input).send(output -> {
            work.accept(output);
            return InputStatus.MORE_AVAILABLE;
        });
    }

    private void rest() throws Exception {
        if (busy >= 0) {
            await(fed);
            await(cluster.triggerCheckpoint(job, CheckpointType.CONFIGURED));
            busy = -1;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void finish() throws Exception {
        rest();
        for (int input = 0; input < watermarks.length; input++) {
            bench.pipe(input).send(output -> InputStatus.END_OF_INPUT);
        }
        Arrays.fill(watermarks, Long.MAX_VALUE);
        await(end);
        verdict.fromTheStart();
    }

    private void await(CompletableFuture<?> work) throws Exception {
        try {
            CompletableFuture.anyOf(work, end).get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            // A checkpoint fails because the job does, whose own failure says why.
            end.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        }
        if (end.isDone()) {
            end.get().toJobExecutionResult(getClass().getClassLoader());
        }
    }
}
