package dev.joingen.support.format.cdc;

import dev.joingen.support.Bytes;
import dev.joingen.support.Change;
import dev.joingen.support.format.ChangeFormat;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Metadata;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads Debezium's events from Kafka's messages. Debezium follows a deletion with a tombstone. That tombstone is skipped: it has only Kafka's time, so it would
 * delete the row a second time, and later.
 */
final class DebeziumMessages<T> implements ChangeFormat.Reader<T> {
    private static final int MOST_AWAITED_TOMBSTONES = 1_000;

    private final DebeziumEvents<T> events;
    private final @Nullable UsualEvents<T> usual;
    private final MessageFormat.Reader values;
    private final MessageFormat.Reader keys;

    /** The keys of the latest deletions, whose tombstones are still to come. */
    private final Set<Bytes> justDeleted = new LinkedHashSet<>();

    DebeziumMessages(
            DebeziumEvents<T> events,
            @Nullable UsualEvents<T> usual,
            MessageFormat.Reader values,
            MessageFormat.Reader keys) {
        this.events = events;
        this.usual = usual;
        this.values = values;
        this.keys = keys;
    }

    @Override
    public List<Change<T>> read(byte @Nullable [] key, byte @Nullable [] value, Map<Metadata, Object> metadata)
            throws IOException {
        List<Change<T>> direct = value == null || usual == null ? null : usual.read(value, metadata);
        Object event = value == null || direct != null ? null : values.read(value);
        boolean tombstone = direct == null && DebeziumEvents.isTombstone(event);
        boolean followsDeletion = key != null && !justDeleted.isEmpty() && justDeleted.remove(Bytes.of(key));
        if (tombstone && followsDeletion) {
            return List.of();
        }
        List<Change<T>> changes =
                direct != null ? direct : events.read(event, new DebeziumEvents.Message(metadata, () -> plainKey(key)));
        if (key != null && !tombstone && changes.size() == 1 && !changes.get(0).adds()) {
            if (justDeleted.size() == MOST_AWAITED_TOMBSTONES) {
                justDeleted.remove(justDeleted.iterator().next());
            }
            justDeleted.add(Bytes.of(key));
        }
        return changes;
    }

    private @Nullable Object plainKey(byte @Nullable [] key) {
        try {
            return key == null ? null : keys.read(key);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
