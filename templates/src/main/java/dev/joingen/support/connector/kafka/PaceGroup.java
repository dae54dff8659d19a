package dev.joingen.support.connector.kafka;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.kafka.common.TopicPartition;

/**
 * Keeps a job's Kafka readers in step while they catch up. A reader waits when it has read many messages beyond the event time of another
 * that has a backlog. Unlike Flink's alignment, it needs no bound in time, and waits for no partition that is silent or up to date.
 * Thread-safe.
 */
final class PaceGroup {
    /** How many messages a reader may be ahead. They fit a join's buffer several times. */
    static final long LEAD = 50_000;

    /** A partition with fewer unread messages is up to date. */
    static final long BACKLOG = 10_000;

    /** A partition that delivers nothing for so long holds nobody up. Its last offsets may be those of aborted transactions. */
    static final Duration PATIENCE = Duration.ofSeconds(10);

    private final Map<Object, Reader> readers = new HashMap<>();

    /** So many messages had been read when the reader was at this event time. */
    private record Mark(long messages, long time) {}

    private record Movement(long offset, long nanos) {}

    private static final class Reader {
        final Deque<Mark> marks = new ArrayDeque<>();
        final Map<TopicPartition, Movement> movements = new HashMap<>();
        boolean waits;
        long heard;

        /** The least event time among its partitions that have a backlog. */
        long backlogTime;
    }

    /**
     * Whether the reader must wait.
     *
     * @param ends a partition's last offset, as far as that is known
     */
    synchronized boolean waits(Object id, ReaderProgress progress, ToLongFunction<TopicPartition> ends, long nanos) {
        Reader reader = readers.computeIfAbsent(id, absent -> new Reader());
        reader.heard = nanos;
        reader.backlogTime = Long.MAX_VALUE;
        for (ReaderProgress.Position at : progress.partitions()) {
            Movement last = reader.movements.get(at.partition());
            if (last == null || last.offset() != at.offset() || reader.waits) {
                last = new Movement(at.offset(), nanos);
                reader.movements.put(at.partition(), last);
            }
            long unread = Math.min(at.stop(), ends.applyAsLong(at.partition())) - at.offset();
            if (unread > BACKLOG && isRecent(last.nanos(), nanos)) {
                reader.backlogTime = Math.min(reader.backlogTime, at.time());
            }
        }
        long slowest = readers.values().stream()
                .filter(other -> isRecent(other.heard, nanos))
                .mapToLong(other -> other.backlogTime)
                .min()
                .orElseThrow();
        // To pause a reader that is up to date would only make it fall behind.
        boolean isAhead = reader.backlogTime != Long.MAX_VALUE && reader.backlogTime > slowest;
        reader.waits = lead(reader, progress.messages(), isAhead ? slowest : Long.MAX_VALUE) > LEAD;
        return reader.waits;
    }

    /** The messages that the reader has read since it passed the time. */
    private static long lead(Reader reader, long messages, long time) {
        if (reader.marks.isEmpty() || reader.marks.getLast().messages() != messages) {
            reader.marks.add(new Mark(messages, reader.backlogTime));
        }
        Mark passed = reader.marks.remove();
        while (!reader.marks.isEmpty() && reader.marks.getFirst().time() <= time) {
            passed = reader.marks.remove();
        }
        reader.marks.addFirst(passed);
        return messages - passed.messages();
    }

    private static boolean isRecent(long then, long now) {
        return now - then < PATIENCE.toNanos();
    }

    /** For a reader that starts anew, or whose source has ended. */
    synchronized void forget(Object id) {
        readers.remove(id);
    }
}
