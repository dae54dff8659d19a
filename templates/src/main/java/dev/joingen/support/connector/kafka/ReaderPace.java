package dev.joingen.support.connector.kafka;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.input.Input;
import dev.joingen.support.input.RowChecks;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.connector.kafka.source.split.KafkaPartitionSplit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A reader's part in its job's {@link PaceGroup}. The reader and its deserializer share one, since Flink copies them to each
 * subtask together. For the task's thread.
 */
final class ReaderPace<T> implements Serializable {
    private static final long serialVersionUID = 1L;
    private static final long MESSAGES_BETWEEN_REPORTS = PaceGroup.LEAD / 4;
    private static final long MILLIS_BETWEEN_REPORTS = 1_000;
    private static final long MILLIS_BETWEEN_REPORTS_WHILE_WAITING = 25;

    private final Input<T> input;

    private transient SourceReaderContext context;
    private transient Map<TopicPartition, Partition<T>> partitions;
    private transient @Nullable Partition<T> latest;
    private transient long messages;
    private transient long reportedMessages;

    /** Completes when it is time for a report. The next is set up by the reply. */
    private transient CompletableFuture<Void> due;

    private transient boolean awaitsReply;
    private transient boolean waits;
    private transient long waitsSince;
    private transient long waitedNanos;

    private static final class Partition<T> {
        final TopicPartition id;
        final long stop;
        long offset;

        @Nullable
        T row;

        Partition(KafkaPartitionSplit split) {
            id = split.getTopicPartition();
            // Negative offsets stand for such as "earliest".
            stop = split.getStoppingOffset().filter(at -> at >= 0).orElse(Long.MAX_VALUE);
            offset = Math.max(0, split.getStartingOffset());
        }
    }

    @SuppressWarnings("NullAway.Init") // Each subtask opens its copy.
    ReaderPace(Input<T> input) {
        this.input = input;
    }

    /** An input with {@code max_drift} is aligned by Flink. */
    static boolean paces(Input<?> input) {
        return input.timeSettings().field() != null && input.timeSettings().alignment() == null;
    }

    void open(SourceReaderContext ofReader) {
        context = ofReader;
        partitions = new HashMap<>();
        context.metricGroup()
                .addGroup("joingen")
                .addGroup(input.name())
                .gauge("pausedMillis", () -> TimeUnit.NANOSECONDS.toMillis(waitedNanos));
        due = new CompletableFuture<>();
    }

    void add(List<KafkaPartitionSplit> splits) {
        splits.forEach(split -> partitions.put(split.getTopicPartition(), new Partition<>(split)));
        due.complete(null);
    }

    /** The row is the message's, if it has one. */
    void note(ConsumerRecord<?, ?> message, @Nullable T row) {
        Partition<T> partition = latest;
        if (partition == null
                || partition.id.partition() != message.partition()
                || !partition.id.topic().equals(message.topic())) {
            partition = requireNonNull(partitions.get(new TopicPartition(message.topic(), message.partition())));
            latest = partition;
        }
        partition.offset = message.offset();
        if (row != null && RowChecks.isUsable(input.time(row))) {
            partition.row = row;
        }
        messages++;
    }

    /** Reports, if it is time for that. */
    boolean mayRead() {
        if (!awaitsReply && (due.isDone() || messages - reportedMessages >= MESSAGES_BETWEEN_REPORTS)) {
            report();
        }
        return !waits;
    }

    private void report() {
        awaitsReply = true;
        reportedMessages = messages;
        due.complete(null);
        due = new CompletableFuture<>();
        context.sendSourceEventToCoordinator(new ReaderProgress(
                messages,
                partitions.values().stream()
                        .map(one -> new ReaderProgress.Position(
                                one.id,
                                one.offset,
                                one.stop,
                                RowChecks.timestamp(one.row == null ? null : input.time(one.row))))
                        .toList()));
    }

    /** Takes the reader out of the group. It may not end before the last reply: Flink restarts a job that loses an event. */
    boolean mayEnd() {
        if (!awaitsReply && !partitions.isEmpty()) {
            partitions.clear();
            report();
        }
        return !awaitsReply;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    void hear(ReaderProgress.Verdict verdict, boolean ending) {
        awaitsReply = false;
        long now = System.nanoTime();
        waitedNanos += waits ? now - waitsSince : 0;
        waitsSince = now;
        if (ending || (waits && !verdict.waits())) {
            due.complete(null);
        } else {
            due.completeOnTimeout(
                    null,
                    verdict.waits() ? MILLIS_BETWEEN_REPORTS_WHILE_WAITING : MILLIS_BETWEEN_REPORTS,
                    TimeUnit.MILLISECONDS);
        }
        waits = verdict.waits();
    }

    /** Completes when the reader should call {@link #mayRead} or {@link #mayEnd} again. */
    CompletableFuture<Void> due() {
        return due;
    }

    boolean waits() {
        return waits;
    }
}
