package dev.joingen.support.connector.kafka;

import dev.joingen.support.JobException;
import dev.joingen.support.connector.History;
import dev.joingen.support.input.Input;
import dev.joingen.support.job.Job;
import dev.joingen.support.job.Sampling;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.jspecify.annotations.Nullable;

/**
 * Decides where a source begins that has no state to restore.
 *
 * @param position the spec's {@code start}, if it has one
 * @param isSampledWhole whether a sample is to begin with the first message
 */
record SourceStart(@Nullable String position, FreshStart fresh, boolean isSampledWhole, History history) {
    private static final String EARLIEST = "earliest";

    OffsetsInitializer offsets(
            Job job, Input<?> input, KafkaEndpoint<?> source, BrokerClient broker, boolean hasGroup) {
        Sampling sampling = job.sampling();
        if (sampling != null && !job.period().hasBeginning()) {
            return ofSample(sampling, input, source);
        }
        String reset = source.properties.getProperty(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
        boolean followsHistory = !History.NONE.equals(history);
        Optional<Instant> start = Optional.ofNullable(position)
                .filter(text -> !text.matches("committed|earliest|latest"))
                .map(text -> StartingOffsets.instant(
                        text, "start of " + source.shown() + " must be committed, earliest, latest"));
        if (job.period().hasBeginning()) {
            Optional<Instant> needed = job.period().firstTimeOf(input);
            // A message's timestamp can be as far from its row's time as the rows are out of order.
            String first = later(
                            start,
                            needed.map(time -> time.minus(input.timeSettings().delay())))
                    .filter(time -> time.isAfter(Instant.EPOCH))
                    .map(Instant::toString)
                    .orElse(EARLIEST);
            StartingOffsets offsets = StartingOffsets.of(first, FreshStart.EARLIEST, reset, source.shown());
            return sampling != null
                    ? offsets
                    : needingFrom(later(later(needed, start), history.end()), offsets, source, broker);
        }
        if (job.mayRebuild() && position != null && position.matches("committed|latest")) {
            throw new JobException("a revision reads " + source.shown() + " again, so its start cannot be " + position);
        }
        StartingOffsets offsets = StartingOffsets.of(
                Objects.requireNonNullElse(position, StartingOffsets.COMMITTED),
                !hasGroup || input.has(Input.Trait.TABLE) || (followsHistory && position == null)
                        ? FreshStart.EARLIEST
                        : fresh == FreshStart.EARLIEST_UNLESS_COMMITTED && !job.endless()
                                ? FreshStart.COMMITTED
                                : fresh,
                reset,
                source.shown());
        if (job.mayRebuild() && position == null && !followsHistory) {
            return offsets.needing(new NeededMessages(
                    null,
                    broker.topicsOf(source).stream()
                            .filter(broker::onlyCompacts)
                            .toList()));
        }
        return needingFrom(later(job.mayRebuild() ? start : Optional.empty(), history.end()), offsets, source, broker);
    }

    private static Optional<Instant> later(Optional<Instant> one, Optional<Instant> other) {
        return Stream.concat(one.stream(), other.stream()).max(Comparator.naturalOrder());
    }

    /** With {@code start: earliest}, the spec asks for whatever is left. */
    private StartingOffsets needingFrom(
            Optional<Instant> first, StartingOffsets offsets, KafkaEndpoint<?> source, BrokerClient broker) {
        return first.filter(time -> !EARLIEST.equals(position))
                .map(time -> offsets.needing(new NeededMessages(
                        time,
                        broker.topicsOf(source).stream()
                                .filter(topic -> broker.retainsSince(topic, time))
                                .toList())))
                .orElse(offsets);
    }

    /** Times that the spec names stand. Changes mean nothing without those before them. */
    private OffsetsInitializer ofSample(Sampling sampling, Input<?> input, KafkaEndpoint<?> source) {
        if (position != null && !position.matches("committed|earliest|latest")) {
            return StartingOffsets.of(position, FreshStart.EARLIEST, EARLIEST, source.shown());
        }
        return isSampledWhole
                        || sampling.rows().isEmpty()
                        || Stream.of(Input.Trait.CHANGES, Input.Trait.VERSIONS, Input.Trait.TABLE)
                                .anyMatch(input::has)
                ? StartingOffsets.of(EARLIEST, FreshStart.EARLIEST, EARLIEST, source.shown())
                : new NewestOffsets(sampling, input.name());
    }
}
