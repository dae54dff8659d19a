package dev.joingen.support.connector.kafka;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.format.Conventions;
import dev.joingen.support.format.DecimalMark;
import dev.joingen.support.format.MessageFormat;
import dev.joingen.support.format.Notices;
import dev.joingen.support.format.RowShape;
import dev.joingen.support.format.TimeFormat;
import dev.joingen.support.format.json.JsonMessages;
import java.io.IOException;
import java.time.ZoneId;
import org.apache.flink.util.function.SerializableFunction;
import org.apache.flink.util.function.SerializableSupplier;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Encodes rows of {@code T}, which reach the sink as {@code E}: themselves, or as changes. */
final class RowEncoder<T, E> implements KafkaRowSerializer.Encoder<E> {
    private static final long serialVersionUID = 1L;

    private final String topic;
    private final MessageFormat valueFormat;
    private final MessageFormat keyFormat;
    private final String[] keyFields;
    private final ZoneId zone;
    private final String timestamps;
    private final SerializableSupplier<RowShape<T>> shapes;
    private final SerializableFunction<E, Change<T>> change;
    private transient MessageFormat.@Nullable Writer<T> key;
    private transient MessageFormat.@Nullable Writer<T> value;

    RowEncoder(
            KafkaEndpoint<?> sink,
            String timestamps,
            SerializableSupplier<RowShape<T>> shapes,
            SerializableFunction<E, Change<T>> change) {
        this.topic = sink.topics.get(0);
        this.valueFormat = sink.format;
        this.keyFormat = sink.keyFormat == null ? new JsonMessages() : sink.keyFormat;
        this.keyFields = sink.keyFields.toArray(String[]::new);
        this.zone = sink.zone;
        this.timestamps = timestamps;
        this.shapes = shapes;
        this.change = change;
    }

    @Override
    public void open() throws IOException {
        RowShape<T> shape = shapes.get();
        RowShape<T> keyShape = KafkaEndpoint.keyOf(shape, keyFields);
        key = keyShape.names().isEmpty() ? null : part(keyShape, keyFormat, "-key");
        value = part(shape, valueFormat, "-value");
    }

    private MessageFormat.Writer<T> part(RowShape<T> shape, MessageFormat format, String role) throws IOException {
        Conventions conventions =
                new Conventions(zone, TimeFormat.of(timestamps), DecimalMark.POINT, format.typed(), new Notices(topic));
        return format.writer(shape, topic + role, conventions);
    }

    @Override
    public ProducerRecord<byte[], byte[]> message(E element) throws IOException {
        Change<T> one = change.apply(element);
        return new ProducerRecord<>(
                topic,
                key == null ? null : key.write(one.row()),
                one.adds() ? requireNonNull(value).write(one.row()) : null);
    }

    @Override
    public boolean hasKeys() {
        return !KafkaEndpoint.keyOf(shapes.get(), keyFields).names().isEmpty();
    }
}
