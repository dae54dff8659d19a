package dev.joingen.support.connector.history;

import dev.joingen.support.JobException;
import dev.joingen.support.connector.History;
import dev.joingen.support.connector.Reading;
import dev.joingen.support.flink.Wiring;
import dev.joingen.support.input.Input;
import dev.joingen.support.input.RowChecks;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.Parameters;
import dev.joingen.support.job.SourceRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** A history of one source or more. Each gives the rows from the {@code until} of the one before it up to its own. */
public final class SourceList implements History {
    private final List<Part> parts = new ArrayList<>();

    /** In milliseconds. It is empty for a part that has no {@code until}. */
    private final List<OptionalLong> ends = new ArrayList<>();

    /** Adds a source that gives all its rows. */
    public SourceList add(Part source) {
        parts.add(source);
        ends.add(OptionalLong.empty());
        return this;
    }

    /** Adds a source that gives the rows whose time is before the instant. */
    public SourceList add(Part source, String until) {
        long end = Parameters.instant("a source's until", until).toEpochMilli();
        if (end <= beginningOf(parts.size())) {
            throw new JobException("each until in a list of sources must be later than the one before it");
        }
        parts.add(source);
        ends.add(OptionalLong.of(end));
        return this;
    }

    @Override
    public Optional<Instant> end() {
        return Optional.of(beginningOf(parts.size()))
                .filter(end -> end > Long.MIN_VALUE)
                .map(Instant::ofEpochMilli);
    }

    private long beginningOf(int part) {
        return ends.stream()
                .limit(part)
                .flatMapToLong(OptionalLong::stream)
                .max()
                .orElse(Long.MIN_VALUE);
    }

    @Override
    public <T, E> SingleOutputStreamOperator<SourceRecord<E>> thenRead(
            Job job,
            Reading<T, E> reading,
            Source<SourceRecord<E>, ?, ?> last,
            WatermarkStrategy<SourceRecord<E>> watermarks,
            boolean inOneSubtask) {
        String name = reading.input().name();
        List<Source<SourceRecord<E>, ?, ?>> sources = new ArrayList<>();
        for (Part part : parts) {
            Source<SourceRecord<E>, ?, ?> source = part.asHistory(job, reading);
            if (source.getBoundedness() != Boundedness.BOUNDED) {
                throw new JobException("source " + (sources.size() + 1) + " of " + name
                        + " never ends, so those after it would never be read");
            }
            sources.add(source);
        }
        sources.add(last);
        // A job gets its checkpoints late if only a sink asks for them. It must not depend on those.
        boolean hasCheckpoints = job.environment().getCheckpointConfig().isCheckpointingEnabled();
        SingleOutputStreamOperator<SourceRecord<E>> records = History.super.thenRead(
                job,
                reading,
                new SourceSequence<>(
                        sources,
                        firstNeeded(job, reading.input()),
                        job.runId(),
                        parts.stream()
                                .map(part -> reading.goesByOrder() && part.hasOrder())
                                .toList(),
                        hasCheckpoints),
                watermarks,
                inOneSubtask || (reading.goesByOrder() && !hasCheckpoints));
        SingleOutputStreamOperator<SourceRecord<E>> seamed = records.map(
                        new Seams<>(
                                reading.elements(),
                                IntStream.rangeClosed(0, parts.size())
                                        .mapToLong(this::beginningOf)
                                        .toArray(),
                                ends.stream()
                                        .mapToLong(end -> end.orElse(Long.MAX_VALUE))
                                        .toArray()),
                        records.getType())
                .name("join the sources of " + name);
        Wiring.followParallelism(seamed, records);
        return seamed;
    }

    /** With {@code --since}, a part that ends before the input's reach is not read. */
    private int firstNeeded(Job job, Input<?> input) {
        long firstTime =
                job.period().firstTimeOf(input).map(Instant::toEpochMilli).orElse(Long.MIN_VALUE);
        return (int) ends.stream()
                .takeWhile(end -> end.orElse(Long.MAX_VALUE) <= firstTime)
                .count();
    }

    /** Skips the rows that another source gives. The last source has a beginning, and no end. */
    private record Seams<E>(
            Input<E> input,
            @SuppressWarnings("ArrayRecordComponent") long[] beginnings,
            @SuppressWarnings("ArrayRecordComponent") long[] ends)
            implements MapFunction<SourceRecord<E>, SourceRecord<E>> {
        @Override
        public SourceRecord<E> map(SourceRecord<E> record) {
            Instant time = record.row() == null ? null : input.time(record.row());
            if (!RowChecks.isUsable(time)) {
                return record;
            }
            long millis = RowChecks.timestamp(time);
            int part = record.history() == 0 ? ends.length : record.history() - 1;
            return millis < beginnings[part] || (part < ends.length && millis >= ends[part])
                    ? record.asSkipped()
                    : record;
        }
    }
}
