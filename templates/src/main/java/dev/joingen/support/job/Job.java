package dev.joingen.support.job;

import dev.joingen.support.Printable;
import dev.joingen.support.flink.Uids;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.input.Input;
import dev.joingen.support.join.Late;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.flink.api.common.JobExecutionResult;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.HighAvailabilityOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.execution.DetachedJobExecutionResult;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.function.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/** A job while its {@code main} puts it together, and then its run. */
public final class Job {
    /** How often an endless Kafka source looks for new partitions. With Flink's five minutes, their first rows would be late. */
    public static final Duration PARTITION_DISCOVERY = Duration.ofSeconds(3);

    /** What the job reads. */
    public enum Sources {
        /** Files alone, none of them watched. */
        FILES,
        /** Sources that all end, not all of them files. */
        FINITE,
        /** At least one source that may never end. */
        ENDLESS
    }

    private final String name;
    private final Period period;
    private final Flags flags;
    private final Parameters parameters;
    private final Cluster cluster;
    private final UUID run = UUID.randomUUID();
    private final List<String> inputs = new ArrayList<>();
    private final List<DataStream<String>> rejects = new ArrayList<>();
    private final List<DataStream<String>> late = new ArrayList<>();
    private final Map<String, Consumer<List<String>>> afterSuccess = new LinkedHashMap<>();
    private Sources sources;
    private @Nullable StreamExecutionEnvironment environment;
    private @Nullable Destination rejectsSink;
    private @Nullable Destination lateSink;
    private @Nullable Destination ledgerSink;
    private @Nullable Sampling sampling;
    private long heldBytes;
    private int revision = 1;

    public Job(String name, Sources sources, Flags flags) {
        this.name = name;
        this.sources = sources;
        this.flags = flags;
        this.period = flags.period();
        this.parameters = new Parameters(
                flags.parameters(), key -> flags.service().properties().getOrDefault(key, System.getenv(key)));
        this.cluster = new Cluster(flags);
    }

    public String name() {
        return name;
    }

    /** To be set before the first source is added. */
    public void setRevision(int number) {
        revision = number;
    }

    public int revision() {
        return revision;
    }

    /** To be called before the first source is added, with a source's {@code stop}. An empty one makes the job endless. */
    public void endsOnlyAt(String stop) {
        sources = stop.isEmpty() ? Sources.ENDLESS : sources;
    }

    public Period period() {
        return period;
    }

    /** What tells this run from any other on its cluster. */
    public UUID runId() {
        return run;
    }

    public Secrets secrets() {
        return parameters.secrets();
    }

    public Parameters parameters() {
        return parameters;
    }

    /** To be set before the first source is added. */
    public Defaults defaults() {
        return cluster.defaults();
    }

    public StreamExecutionEnvironment environment() {
        if (environment == null) {
            environment = cluster.environment(name, endless());
        }
        return environment;
    }

    /** Has even a finite job take checkpoints, at which a sink commits. Returns how often. */
    public Duration requireCheckpoints() {
        return cluster.requireCheckpoints(name, environment());
    }

    /** joingen's own operators never use Kryo, but those of a connector may, as Iceberg's sink does. */
    public void allowKryo() {
        cluster.allowKryo(environment());
    }

    public boolean endless() {
        return sources == Sources.ENDLESS;
    }

    /** Whether it runs on a service that keeps the checkpoints' folder to itself. */
    public boolean isManaged() {
        return flags.service().isPresent();
    }

    public boolean embedded() {
        return cluster.embedded();
    }

    /** Whether watermarks wait for the end of the input. */
    public boolean holdsBack() {
        return sources == Sources.FILES && !flags.asStream();
    }

    public boolean asStream() {
        return flags.asStream();
    }

    public boolean reportsRejects() {
        return rejectsSink != null;
    }

    /** Whether the job goes on from an earlier run, whose output is then its own. */
    public boolean isRestored() {
        return environment()
                .getConfiguration()
                .getOptional(StateRecoveryOptions.SAVEPOINT_PATH)
                .isPresent();
    }

    /** In application mode with high availability, a new JobManager runs {@code main} again, and then takes the job up where it was. */
    public boolean mayBeRecovering() {
        ReadableConfig options = environment().getConfiguration();
        return "embedded".equals(options.get(DeploymentOptions.TARGET))
                && !options.get(HighAvailabilityOptions.HA_MODE).equalsIgnoreCase("none");
    }

    /** Whether a source that finds no state of its own is being read again, to rebuild what an earlier revision has written. */
    public boolean mayRebuild() {
        return revision > 1 && isRestored();
    }

    /** To be set before the first source is added. */
    public void sampleWith(Sampling sampling) {
        this.sampling = sampling;
    }

    /** Null unless the job only takes a sample. */
    public @Nullable Sampling sampling() {
        return sampling;
    }

    /** Announces a file that the join will hold whole. */
    public void willHold(long bytes) {
        heldBytes += bytes;
    }

    /** To be set before the first source is added. Without it, the first rejected row fails the job. */
    public void rejectsTo(Destination sink) {
        rejectsSink = sink;
    }

    public void lateTo(Destination sink) {
        lateSink = sink;
    }

    public void ledgerTo(Destination sink) {
        ledgerSink = sink;
    }

    /**
     * Once the job has finished, and its sinks have all its rows, the action gets the positions at which the input's source has
     * ended. A job that is stopped with a savepoint finishes too, without those that its source has not reached.
     */
    public void afterSuccess(Input<?> input, Consumer<List<String>> action) {
        afterSuccess.put(input.name(), action);
    }

    /** The rows among an input's records, in the order and at the parallelism of their source. */
    public <T> SingleOutputStreamOperator<T> admit(Input<T> input, DataStream<SourceRecord<T>> records) {
        period.requireReaches(name);
        inputs.add(input.name());
        if (sampling != null) {
            sampling.see(input, records);
        }

        SingleOutputStreamOperator<T> rows = records.transform(
                        "admit " + input.name(),
                        input.type(),
                        new RejectRouter<>(input, rejectsSink != null, period.isGiven()))
                .uid(input.name() + ".admit");
        Wiring.followParallelism(Wiring.chained(rows), records);
        takeRejectsOf(rows);
        return rows;
    }

    void takeRejectsOf(SingleOutputStreamOperator<?> outlet) {
        rejects.add(outlet.getSideOutput(RejectOutlet.REJECTS));
    }

    public <T> void reportLate(Input<T> input, DataStream<Late<T>> rows, SerializableSupplier<RowShape<T>> shape) {
        String inputName = input.name();
        late.add(LineEncoder.of("late " + inputName, rows, () -> lateReport(inputName, shape.get())));
    }

    private static <T> Function<Late<T>, String> lateReport(String input, RowShape<T> shape) {
        return late -> {
            Map<String, Object> report = new LinkedHashMap<>();
            report.put("input", input);
            report.put("watermark", late.watermark().toString());
            report.put("row", shape.plain(late.row(), Conventions.STANDARD));
            return Json.write(report);
        };
    }

    /** Runs the job to its end, unless it was submitted detached. */
    public JobExecutionResult run() throws Exception {
        report(rejectsSink, "rejects", rejects);
        report(lateSink, "late", late);
        for (String unused : parameters.unused()) {
            Console.say(
                    "The spec has no parameter " + Printable.quoted(unused) + ", so --param is of no effect there.");
        }
        cluster.makeRoomFor(heldBytes, environment());
        Uids.complete(environment().getTransformations(), name);
        Revision.markOperators(environment(), revision);
        CheckpointMetadata restored = UnclaimedState.read(environment());
        if (sampling == null) {
            new Ledger(this, restored).addTo(environment(), ledgerSink);
            Uids.complete(environment().getTransformations(), name);
        }
        if (cluster.allows(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE)) {
            UnclaimedState.dropIfObsolete(environment(), restored, revision);
        }
        cluster.sayWhatIsIgnored();
        secrets().hideInPlanOf(environment());
        JobExecutionResult result = new JobRun(name, new Summary(inputs), secrets(), environment()).execute();
        afterSuccess.forEach((input, action) -> finish(result, input, action));
        return result;
    }

    private void finish(JobExecutionResult result, String input, Consumer<List<String>> action) {
        if (!(result instanceof DetachedJobExecutionResult)) {
            List<String> stops = result.getAccumulatorResult(RejectRouter.stopsOf(input));
            if (stops != null) {
                action.accept(stops);
            }
        } else if (!environment().getCheckpointConfig().isCheckpointingEnabled()) {
            Console.say("The job is detached and takes no checkpoints, so the offsets of " + input
                    + " will not be committed.");
        }
    }

    private void report(@Nullable Destination sink, String role, List<DataStream<String>> reports) {
        if (sink != null) {
            reports.stream().reduce(Wiring::union).ifPresent(all -> sink.report(this, role, all));
        }
    }
}
