package dev.joingen.support.format.cdc;

import dev.joingen.support.Bytes;
import dev.joingen.support.Change;
import dev.joingen.support.format.ChangeFormat;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Decoder;
import dev.joingen.support.format.InputFile;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Metadata;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.json.JsonDecoder;
import dev.joingen.support.format.json.JsonMessages;
import dev.joingen.support.input.Input;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Debezium's events as JSON. */
public final class DebeziumJson implements ChangeFormat {
    private static final long serialVersionUID = 1L;
    private static final int MOST_AWAITED_TOMBSTONES = 1_000;

    private DebeziumEvents.Decimals decimals = DebeziumEvents.Decimals.DETECTED;

    /** {@code binary} or {@code text}: how a decimal is written where no schema says. */
    public DebeziumJson decimals(String encoding) {
        decimals = DebeziumEvents.Decimals.valueOf(encoding.toUpperCase(Locale.ROOT));
        return this;
    }

    @Override
    public <T> Decoder<List<Change<T>>> decoder(
            InputFile file, RowShape<T> shape, Input<T> input, Conventions conventions) throws IOException {
        DebeziumEvents<T> events = new DebeziumEvents<>(shape, input, decimals, conventions);
        UsualEvents<T> usual = new UsualEvents<>(events);
        return new JsonDecoder<>(
                file.text(),
                (event, own) -> events.read(event, DebeziumEvents.Message.NONE),
                line -> usual.read(line, Map.of()),
                List.of(),
                conventions);
    }

    @Override
    public <T> ChangeFormat.Reader<T> reader(RowShape<T> shape, Input<T> input, Conventions conventions) {
        DebeziumEvents<T> events = new DebeziumEvents<>(shape, input, decimals, conventions);
        return new Messages<>(
                events,
                new UsualEvents<>(events),
                new JsonMessages().reader(shape.structure(), conventions.notices()),
                new LinkedHashSet<>());
    }

    /**
     * Debezium follows a deletion with a tombstone. That tombstone is skipped: it has only Kafka's time, so it would
     * delete the row a second time, and later.
     *
     * @param justDeleted the keys of the latest deletions, whose tombstones are still to come
     */
    private record Messages<T>(
            DebeziumEvents<T> events, UsualEvents<T> usual, MessageFormat.Reader json, Set<Bytes> justDeleted)
            implements ChangeFormat.Reader<T> {
        @Override
        public List<Change<T>> read(byte @Nullable [] key, byte @Nullable [] value, Map<Metadata, Object> metadata)
                throws IOException {
            List<Change<T>> direct = value == null ? null : usual.read(value, metadata);
            Object event = value == null || direct != null ? null : json.read(value);
            boolean tombstone = direct == null && DebeziumEvents.isTombstone(event);
            boolean followsDeletion = key != null && !justDeleted.isEmpty() && justDeleted.remove(Bytes.of(key));
            if (tombstone && followsDeletion) {
                return List.of();
            }
            List<Change<T>> changes = direct != null
                    ? direct
                    : events.read(
                            event,
                            new DebeziumEvents.Message(
                                    metadata, () -> key == null ? null : Json.parse(MessageFormat.text(key))));
            if (key != null
                    && !tombstone
                    && changes.size() == 1
                    && !changes.get(0).adds()) {
                if (justDeleted.size() == MOST_AWAITED_TOMBSTONES) {
                    justDeleted.remove(justDeleted.iterator().next());
                }
                justDeleted.add(Bytes.of(key));
            }
            return changes;
        }
    }
}
