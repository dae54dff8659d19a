package dev.joingen.support.connector.kafka;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.flink.Wiring;
import dev.joingen.support.input.Input;
import dev.joingen.support.job.SourceRecord;
import dev.joingen.support.serial.TransportSerializer;
import dev.joingen.support.serial.Wire;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.connector.kafka.source.reader.deserializer.KafkaRecordDeserializationSchema;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.util.Collector;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/** A topic that is read once for several inputs. Each decodes every message, in the reader's own task, and keeps those of its table. */
public final class SharedTopic {
    private @Nullable DataStream<SourceRecord<ConsumerRecord<byte[], byte[]>>> messages;

    public SharedTopic() {}

    /** The first input's reader is the one that is used. */
    <E> DataStream<SourceRecord<E>> decoded(
            Input<E> input,
            KafkaRowDeserializer<?, E> decoder,
            Function<Undecoded, DataStream<SourceRecord<ConsumerRecord<byte[], byte[]>>>> reader) {
        boolean first = messages == null;
        if (messages == null) {
            messages = reader.apply(new Undecoded());
        }
        DataStream<SourceRecord<E>> records = messages.flatMap(new Decode<>(decoder, first), SourceRecord.type(input))
                .name("decode " + input.name())
                .uid(input.name() + ".decode");
        Wiring.followParallelism(records, messages);
        return records;
    }

    static final class Undecoded
            implements KafkaRecordDeserializationSchema<SourceRecord<ConsumerRecord<byte[], byte[]>>> {
        private static final long serialVersionUID = 1L;

        @Override
        public void deserialize(
                ConsumerRecord<byte[], byte[]> message, Collector<SourceRecord<ConsumerRecord<byte[], byte[]>>> out) {
            out.collect(new SourceRecord<>(message, null));
        }

        @Override
        public TypeInformation<SourceRecord<ConsumerRecord<byte[], byte[]>>> getProducedType() {
            return SourceRecord.type(new MessageSerializer());
        }
    }

    private static final class Decode<E>
            extends RichFlatMapFunction<SourceRecord<ConsumerRecord<byte[], byte[]>>, SourceRecord<E>> {
        private static final long serialVersionUID = 1L;

        private final KafkaRowDeserializer<?, E> decoder;
        private final boolean passesStops;

        Decode(KafkaRowDeserializer<?, E> decoder, boolean passesStops) {
            this.decoder = decoder;
            this.passesStops = passesStops;
        }

        @Override
        public void open(OpenContext context) {
            decoder.open();
        }

        @Override
        public void flatMap(SourceRecord<ConsumerRecord<byte[], byte[]>> record, Collector<SourceRecord<E>> out)
                throws IOException {
            if (record.row() != null) {
                decoder.deserialize(record.row(), out);
            } else if (passesStops) {
                out.collect(SourceRecord.stoppedAt(requireNonNull(record.stop())));
            }
        }
    }

    /** Needed only where operator chaining is turned off. */
    private static final class MessageSerializer extends TransportSerializer<ConsumerRecord<byte[], byte[]>> {
        private static final long serialVersionUID = 1L;

        @Override
        public void serialize(ConsumerRecord<byte[], byte[]> message, DataOutputView out) throws IOException {
            Wire.writeCount(message.headers().toArray().length, out);
            for (Header header : message.headers()) {
                Wire.writeString(header.key(), out);
                Wire.writeNullable(header.value(), out, Wire::writeArray);
            }
            Wire.writeString(message.topic(), out);
            out.writeInt(message.partition());
            out.writeLong(message.offset());
            out.writeLong(message.timestamp());
            Wire.writeNullable(message.key(), out, Wire::writeArray);
            Wire.writeNullable(message.value(), out, Wire::writeArray);
        }

        @Override
        public ConsumerRecord<byte[], byte[]> deserialize(DataInputView in) throws IOException {
            RecordHeaders headers = new RecordHeaders();
            for (int left = Wire.readCount(in); left > 0; left--) {
                headers.add(Wire.readString(in), Wire.readNullable(in, Wire::readArray));
            }
            return new ConsumerRecord<>(
                    Wire.readString(in),
                    in.readInt(),
                    in.readLong(),
                    in.readLong(),
                    TimestampType.NO_TIMESTAMP_TYPE,
                    ConsumerRecord.NULL_SIZE,
                    ConsumerRecord.NULL_SIZE,
                    Wire.readNullable(in, Wire::readArray),
                    Wire.readNullable(in, Wire::readArray),
                    headers,
                    Optional.empty());
        }

        @Override
        protected List<Object> parts() {
            return List.of();
        }
    }
}
