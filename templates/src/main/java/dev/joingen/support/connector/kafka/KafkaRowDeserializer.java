package dev.joingen.support.connector.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.Change;
import dev.joingen.support.connector.Reading;
import dev.joingen.support.format.AbsentKeys;
import dev.joingen.support.format.BadValue;
import dev.joingen.support.format.ChangeFormat;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.Json;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Metadata;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowBuilder;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.json.JsonMessages;
import dev.joingen.support.input.Input;
import dev.joingen.support.job.SourceRecord;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.Collector;
import org.apache.flink.util.function.SerializableFunction;
import org.apache.flink.util.function.SerializableSupplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Decodes messages into rows of {@code T}, which leave the source as {@code E}: themselves, or as changes. */
final class KafkaRowDeserializer<T, E> implements KafkaRecordDeserializationSchema<SourceRecord<E>> {
    private static final long serialVersionUID = 1L;

    /** After so many messages without a field's key, the log says so. */
    private static final int PATIENCE = 100;

    private final MessageFormat valueFormat;
    private final @Nullable MessageFormat keyFormat;
    private final String[] keyFields;
    private final boolean isOnlyInKey;
    private final boolean skipsTombstones;
    private final ZoneId zone;
    private final @Nullable ChangeFormat changeFormat;
    private final Input<T> input;
    private final SerializableSupplier<RowShape<T>> shapes;
    private final Input<E> elements;
    private final @Nullable ReaderPace<T> pace;
    private final @Nullable Cutoff<T> cutoff;
    private final SerializableFunction<Change<T>, E> element;

    private transient RowShape<T> shape;
    private transient Conventions conventions;
    private transient MessageFormat.Reader values;
    private transient MessageFormat.Reader keys;
    private transient RowShape<T> keyShape;
    private transient AbsentKeys absent;
    private transient RowBuilder<T> builder;
    private transient MessageFormat.DirectReader direct;
    private transient ChangeFormat.@Nullable Reader<T> events;

    /** With a change format, the messages are its events. */
    KafkaRowDeserializer(
            KafkaInput source,
            @Nullable ChangeFormat changeFormat,
            Reading<T, E> reading,
            @Nullable ReaderPace<T> pace,
            @Nullable Cutoff<T> cutoff) {
        this.pace = pace;
        this.cutoff = cutoff;
        this.valueFormat = source.format;
        this.keyFormat = source.keyFormat;
        this.keyFields = source.keyFields.toArray(String[]::new);
        this.isOnlyInKey = source.isOnlyInKey;
        this.skipsTombstones = source.skipsTombstones;
        this.zone = source.zone;
        this.changeFormat = changeFormat;
        this.input = reading.input();
        this.shapes = reading.shape();
        this.elements = reading.elements();
        this.element = reading.element();
    }

    @Override
    public void open(DeserializationSchema.InitializationContext context) {
        open();
    }

    void open() {
        shape = shapes.get();
        Notices notices = new Notices(input.name());
        conventions = Conventions.in(zone).with(notices);
        keyShape = KafkaEndpoint.keyOf(shape, keyFields);
        values = valueFormat.reader(
                shape.without(isOnlyInKey ? keyShape.names() : List.of()).structure(), notices);
        keys = (keyFormat == null ? new JsonMessages() : keyFormat).reader(keyShape.structure(), notices);
        absent = new AbsentKeys(shape.structure().names(), notices, PATIENCE);
        builder = new RowBuilder<>(shape, conventions);
        direct = isOnlyInKey ? message -> false : values.into(builder);
        events = changeFormat == null ? null : changeFormat.reader(shape, input, conventions);
    }

    @Override
    public void deserialize(ConsumerRecord<byte[], byte[]> message, Collector<SourceRecord<E>> out) throws IOException {
        Supplier<String> at =
                () -> message.topic() + ", partition " + message.partition() + ", offset " + message.offset();
        Supplier<String> raw = () -> raw(message.value() != null ? message.value() : message.key());
        List<Change<T>> changes;
        boolean isRejected = false;
        T usual = events == null ? usualRow(message) : null;
        try {
            changes = usual != null ? List.of(Change.insert(usual)) : changes(message);
        } catch (BadValue e) {
            changes = List.of();
            isRejected = true;
            out.collect(new SourceRecord<>(
                    null, new SourceRecord.Rejected(at.get(), String.valueOf(e.getMessage()), raw.get())));
        }
        if (events != null) {
            for (String fault : events.takeFaults()) {
                isRejected = true;
                out.collect(new SourceRecord<>(null, new SourceRecord.Rejected(at.get(), fault, raw.get())));
            }
        }
        if (changes.isEmpty() && !isRejected) {
            out.collect(SourceRecord.skipped());
        }
        if (pace != null) {
            pace.note(
                    message,
                    changes.isEmpty() ? null : changes.get(changes.size() - 1).row());
        }
        for (Change<T> change : changes) {
            out.collect(SourceRecord.checked(element.apply(change), elements, at, raw));
            if (cutoff != null) {
                cutoff.note(message, change.row());
            }
        }
    }

    /** Null if the message is unusual or at fault. */
    private @Nullable T usualRow(ConsumerRecord<byte[], byte[]> message) throws IOException {
        builder.begin();
        try {
            if (message.value() == null || !direct.read(message.value())) {
                return null;
            }
            if (keyFormat != null && message.key() != null) {
                Map<Object, @Nullable Object> key = new HashMap<>();
                addKey(message.key(), key);
                if (!builder.agreesWith(keyShape.columns(), key)) {
                    return null;
                }
            }
            if (builder.wantsMetadata()) {
                builder.metadata(metadata(message));
            }
            T row = builder.build();
            absent.see(builder);
            return row;
        } catch (BadValue e) {
            return null;
        }
    }

    private static Map<Metadata, Object> metadata(ConsumerRecord<byte[], byte[]> message) {
        Map<Metadata, Object> metadata = new EnumMap<>(Metadata.class);
        if (message.timestamp() >= 0) {
            metadata.put(Metadata.TIMESTAMP, Instant.ofEpochMilli(message.timestamp()));
            metadata.put(Metadata.MESSAGE_TIMESTAMP, metadata.get(Metadata.TIMESTAMP));
        }
        metadata.put(Metadata.PARTITION, message.partition());
        metadata.put(Metadata.OFFSET, message.offset());
        metadata.put(Metadata.TOPIC, message.topic());
        Metadata.Headers headers = () -> {
            Map<String, byte @Nullable []> all = new LinkedHashMap<>();
            message.headers().forEach(header -> all.put(header.key(), header.value()));
            return all;
        };
        metadata.put(Metadata.HEADER, headers);
        metadata.put(Metadata.HEADERS, headers);
        return metadata;
    }

    private List<Change<T>> changes(ConsumerRecord<byte[], byte[]> message) throws IOException {
        if (skipsTombstones && message.value() == null) {
            return List.of();
        }
        Map<Metadata, Object> metadata = metadata(message);
        if (events != null) {
            return events.read(message.key(), message.value(), metadata);
        }
        if (message.value() == null) {
            return List.of(new Change<>(RowKind.DELETE, deleted(message.key(), new HashMap<>(metadata)), (Instant)
                    metadata.get(Metadata.TIMESTAMP)));
        }
        List<Change<T>> changes = new ArrayList<>();
        for (Object value : MessageFormat.Rows.in(values.read(message.value()))) {
            if (!(value instanceof Map<?, ?> object)) {
                throw BadValue.isNot(Json.write(value), "an object with fields");
            }
            Map<Object, @Nullable Object> row = new HashMap<>(metadata);
            row.putAll(object);
            if (keyFormat != null && message.key() != null) {
                addKey(message.key(), row);
            }
            absent.see(row);
            changes.add(Change.insert(shape.read(row, conventions)));
        }
        return changes;
    }

    private T deleted(byte @Nullable [] key, Map<Object, @Nullable Object> row) throws IOException {
        if (!shape.hasPrimaryKey() || key == null) {
            throw new BadValue(
                    "it is a tombstone, but " + (key == null ? "has no key" : input.name() + " has no primary_key"));
        }
        addKey(key, row);
        return shape.readPartly(row, conventions);
    }

    private void addKey(byte[] key, Map<Object, @Nullable Object> row) throws IOException {
        try {
            for (Object one : MessageFormat.Rows.in(keys.read(key))) {
                keyShape.addKey(one, row);
            }
        } catch (BadValue e) {
            throw e.within("the message's key");
        }
    }

    /** Text as it is, and anything else in Base64, so that the message can be sent again. */
    private static String raw(byte @Nullable [] bytes) {
        String text = bytes == null ? "" : new String(bytes, UTF_8);
        boolean isText = bytes == null || (text.indexOf(0) < 0 && Arrays.equals(text.getBytes(UTF_8), bytes));
        return isText ? text : "base64:" + Base64.getEncoder().encodeToString(bytes);
    }

    @Override
    public TypeInformation<SourceRecord<E>> getProducedType() {
        return SourceRecord.type(elements);
    }
}
