package dev.joingen.support.profile;

import dev.joingen.support.input.Input;
import dev.joingen.support.job.Flags;
import dev.joingen.support.job.Job;
import dev.joingen.support.lookup.LookupTable;
import dev.joingen.support.operator.Step;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/** A profile while its generated {@code main} puts it together. It reads the sources with an embedded job that has no sink and no checkpoints. */
public final class Profiler {
    private static final Duration POLL = Duration.ofMillis(100);

    /** How an input's rows come. */
    public enum Source {
        /** From files whose watermark waits for their end, so that none is late. */
        HELD_BACK,
        FINITE,
        LIVE
    }

    private final Path report;
    private final int mostRows;
    private final Duration patience;
    private final long heapOfASample;
    private final Samples samples = new Samples();
    private final Job job;
    private final Map<String, LookupTable<?>> tables = new HashMap<>();
    private final Map<String, SampledRows<?>> rows = new HashMap<>();
    private final List<Findings.OfInput> inputs = new ArrayList<>();
    private final List<Findings.OfStep> steps = new ArrayList<>();

    /** The arguments are the file for the findings, the most rows of an input, the most seconds, and then the job's own flags. */
    public Profiler(String name, int inputCount, String... args) {
        report = Path.of(args[0]);
        mostRows = Integer.parseInt(args[1]);
        patience = Duration.ofSeconds(Long.parseLong(args[2]));
        heapOfASample = Runtime.getRuntime().maxMemory() / 2 / inputCount;
        // With one subtask, rows keep the order of their source. With a folder of its own, the job makes none and
        // leaves the real one alone.
        Stream<String> flags = Stream.concat(
                Arrays.stream(args).skip(3),
                Stream.of(
                        "--parallelism",
                        "1",
                        "--conf",
                        "execution.checkpointing.dir="
                                + report.resolveSibling("no-checkpoints").toUri()));
        job = new Job(name, Job.Sources.FINITE, Flags.parse(flags.toArray(String[]::new)));
        job.sampleWith(samples.sampling(mostRows));
        job.rejectsTo(samples.rejectsSink());
    }

    public Job job() {
        return job;
    }

    /** The elements are the input's rows, or changes to them. */
    public <I> void stream(Input<I> input, DataStream<?> elements, Source source) {
        samples.take(input.name(), new Sample<>(input, source, mostRows, heapOfASample), elements);
    }

    public <I> void table(Input<I> input, LookupTable<I> table) {
        tables.put(input.name(), table);
    }

    /** Runs the job until each sample is full or at its source's end, or the time is up. */
    public void read() throws Exception {
        job.environment().getCheckpointConfig().disableCheckpointing();
        FutureTask<Boolean> run = new FutureTask<>(() -> {
            job.run();
            return true;
        });
        Thread thread = new Thread(run, "joingen sample");
        thread.start();
        Instant deadline = Instant.now().plus(patience);
        while (thread.isAlive() && Instant.now().isBefore(deadline) && !canStopEarly()) {
            thread.join(POLL.toMillis());
        }
        samples.byInput.values().forEach(Sample::close);
        thread.interrupt();
        try {
            run.get();
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof InterruptedException)) {
                throw e.getCause() instanceof Exception cause ? cause : e;
            }
        } finally {
            samples.release();
        }
        samples.byInput.forEach((name, sample) -> {
            inputs.add(sample.findings(samples.skippingOlderRows.contains(name)));
            rows.put(name, sample.entering(samples.skippingOlderRows.contains(name)));
        });
    }

    /** A job whose operators have all closed is left to end, since it may have failed. */
    private boolean canStopEarly() {
        return samples.byInput.values().stream().allMatch(Sample::isDone)
                && samples.byInput.values().stream().anyMatch(Sample::isFull);
    }

    /** Each side is named as its input is, or as the step is whose results it takes. */
    @SuppressWarnings("unchecked")
    public <A, B, K, L, R, O> void step(
            Step<A, B, K, L, R, O> step, Reach reach, String left, String right, @Nullable String results) {
        SampledRows<A> lefts = (SampledRows<A>) Objects.requireNonNull(rows.get(left));
        SampledRows<B> rights = (SampledRows<B>) rows.get(right);
        if (rights == null) {
            LookupTable<B> table = (LookupTable<B>) Objects.requireNonNull(tables.get(right));
            List<B> found = TableSample.of(
                    table, step.right(), new SideRows<>(step.left(), step.keyType(), lefts, null).keys(), mostRows);
            inputs.add(new Findings.OfInput(
                    right, found.size(), found.size() < mostRows, 0, new Spread(LongStream.empty())));
            rights = SampledRows.whole(found);
        }
        StepProfile<K, L, R, O> profile = new StepProfile<>(step, reach, lefts, rights, results == null ? 0 : mostRows);
        steps.add(profile.judge());
        if (results != null) {
            rows.put(results, SampledRows.whole(profile.results()));
        }
    }

    public void write() throws IOException {
        try (ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(report)))) {
            out.writeObject(new Findings(
                    inputs, steps, samples.rejects.get(), Objects.requireNonNull(samples.firstReject.get())));
        }
    }
}
