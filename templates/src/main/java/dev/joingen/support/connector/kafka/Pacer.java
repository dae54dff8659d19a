package dev.joingen.support.connector.kafka;

import dev.joingen.support.connector.HistoriesUnderWay;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One source's part in its job's {@link PaceGroup}. It runs in the enumerator, and learns from Kafka where the partitions end. */
final class Pacer implements AutoCloseable {
    private static final Duration BETWEEN_QUESTIONS = Duration.ofSeconds(1);

    /** A job's enumerators all run in its JobManager, where they meet here. */
    private static final Map<UUID, Shared> JOBS = new ConcurrentHashMap<>();

    private final UUID job;
    private final Properties connection;
    private final PaceGroup group;
    private final Set<Integer> readers = new HashSet<>();
    private final Set<TopicPartition> partitions = new HashSet<>();
    private final Map<TopicPartition, Long> ends = new ConcurrentHashMap<>();
    private @Nullable Admin admin;
    private volatile boolean asking;
    private long asked;

    private record Shared(PaceGroup group, int users) {}

    Pacer(UUID job, Properties connection) {
        this.job = job;
        this.connection = connection;
        this.group = JOBS.merge(
                        job, new Shared(new PaceGroup(), 1), (old, one) -> new Shared(old.group(), old.users() + 1))
                .group();
    }

    ReaderProgress.Verdict judge(int reader, ReaderProgress progress) {
        long now = System.nanoTime();
        readers.add(reader);
        boolean isNew = partitions.addAll(progress.partitions().stream()
                .map(ReaderProgress.Position::partition)
                .toList());
        if (!partitions.isEmpty() && (isNew || (!asking && now - asked > BETWEEN_QUESTIONS.toNanos()))) {
            asked = now;
            askForEnds();
        }
        boolean isAhead =
                group.waits(List.of(this, reader), progress, partition -> ends.getOrDefault(partition, 0L), now);
        // A history holds the job's time back until it ends, so whatever is read meanwhile would only wait in state.
        return new ReaderProgress.Verdict(isAhead || HistoriesUnderWay.anyIn(job));
    }

    /** If Kafka does not answer, the ends stay as they were. The readers report that trouble themselves. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void askForEnds() {
        if (admin == null) {
            admin = Admin.create(connection);
        }
        Map<TopicPartition, OffsetSpec> latest = new HashMap<>();
        partitions.forEach(partition -> latest.put(partition, OffsetSpec.latest()));
        asking = true;
        admin.listOffsets(latest, new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                .all()
                .whenComplete((found, failure) -> {
                    if (failure == null) {
                        found.forEach((partition, end) -> ends.put(partition, end.offset()));
                    }
                    asking = false;
                });
    }

    void restart(int reader) {
        group.forget(List.of(this, reader));
    }

    @Override
    public void close() {
        readers.forEach(this::restart);
        JOBS.computeIfPresent(job, (id, old) -> old.users() == 1 ? null : new Shared(old.group(), old.users() - 1));
        if (admin != null) {
            admin.close(Duration.ZERO);
        }
    }
}
