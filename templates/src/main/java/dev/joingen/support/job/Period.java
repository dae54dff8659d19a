package dev.joingen.support.job;

import dev.joingen.support.JobException;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.input.Input;
import dev.joingen.support.metrics.RowCounter;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** The stretch of event time whose results a run gives, from {@code --since} and {@code --until}. */
public final class Period {
    private final @Nullable Instant since;
    private final @Nullable Instant until;
    private final Map<String, Reach> reaches = new HashMap<>();

    private record Reach(
            @Nullable Duration before, @Nullable Duration after) {}

    Period(@Nullable Instant since, @Nullable Instant until) {
        if (since != null && until != null && !since.isBefore(until)) {
            throw new JobException("--since must be before --until");
        }
        this.since = since;
        this.until = until;
    }

    /** Says how long before and after a result's time the rows of an input can be that decide it. Null is for no limit. */
    public Period reach(String input, @Nullable Duration before, @Nullable Duration after) {
        if (until != null && after == null) {
            throw new JobException("--until cannot tell when to end: a result can depend on any later row of " + input);
        }
        reaches.put(input, new Reach(before, after));
        return this;
    }

    public boolean isGiven() {
        return since != null || until != null;
    }

    public boolean hasBeginning() {
        return since != null;
    }

    public boolean hasEnd() {
        return until != null;
    }

    /** What tells this run from another of the same job, as the end of a name. It is empty without either flag. */
    public String suffix() {
        return (since == null ? "" : "-since-" + since) + (until == null ? "" : "-until-" + until);
    }

    /** Only a job whose results have a time says what its inputs reach. */
    void requireReaches(String job) {
        if (isGiven() && reaches.isEmpty()) {
            throw new JobException(
                    job
                            + " takes neither --since nor --until. They are for results that only append and have an event time; mvn joingen:explain says what these lack.");
        }
    }

    /** The earliest time of a row that is needed. It is empty if all are. */
    public Optional<Instant> firstTimeOf(Input<?> input) {
        Reach reach = reaches.get(input.name());
        return since == null || reach == null || reach.before() == null
                ? Optional.empty()
                : Optional.of(since.minus(reach.before()));
    }

    /** The time from which no row is needed. It is empty without {@code --until}. A lookup's table has no reach, and is needed until the last result is out. */
    public Optional<Instant> endOf(Input<?> input) {
        Reach reach = reaches.get(input.name());
        return Optional.ofNullable(until)
                .map(end -> end.plus(
                        reach == null ? longestWait().orElse(Duration.ZERO) : Objects.requireNonNull(reach.after())));
    }

    /** How far the watermark can be past a result's time before that result is out. It is empty if nothing limits that. */
    public Optional<Duration> longestWait() {
        return reaches.values().stream().anyMatch(reach -> reach.after() == null)
                ? Optional.empty()
                : reaches.values().stream()
                        .flatMap(reach -> Stream.ofNullable(reach.after()))
                        .max(Comparator.naturalOrder());
    }

    /** For an endless source that cannot end at a time. */
    public void refuseEnd(String source) {
        if (until != null) {
            throw new JobException("--until cannot end " + source + "; it ends Kafka sources and finite ones");
        }
    }

    /** The results whose timestamps are in the period. The others count as skipped by the output that has this role. */
    public <T> DataStream<T> of(String role, DataStream<T> results) {
        if (!isGiven()) {
            return results;
        }
        DataStream<T> kept = results.process(
                        new Filter<>(
                                role,
                                since == null ? Long.MIN_VALUE : since.toEpochMilli(),
                                until == null ? Long.MAX_VALUE : until.toEpochMilli()),
                        results.getType())
                .name("keep the period");
        Wiring.followParallelism(kept, results);
        return kept;
    }

    private static final class Filter<T> extends ProcessFunction<T, T> {
        private static final long serialVersionUID = 1L;
        private final String role;
        private final long since;
        private final long until;
        private transient RowCounter skipped;

        Filter(String role, long since, long until) {
            this.role = role;
            this.since = since;
            this.until = until;
        }

        @Override
        public void open(OpenContext context) {
            skipped = new RowCounter(getRuntimeContext(), RowCounter.Kind.SKIPPED, role);
        }

        @Override
        public void processElement(T row, Context context, Collector<T> out) {
            if (context.timestamp() >= since && context.timestamp() < until) {
                out.collect(row);
            } else {
                skipped.add();
            }
        }
    }
}
