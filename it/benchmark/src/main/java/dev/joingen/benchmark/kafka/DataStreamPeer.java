package dev.joingen.benchmark.kafka;

import dev.joingen.benchmark.generated.support.flink.Wiring;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.base.DeliveryGuarantee;
import org.apache.flink.connector.kafka.sink.KafkaRecordSerializationSchema;
import org.apache.flink.connector.kafka.sink.KafkaSink;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.util.Collector;

/** The variant {@code datastream}: POJOs, Jackson, one value for each key, and a timer for each row. */
final class DataStreamPeer {
    private static final TypeInformation<ShopRow> TYPE = Types.POJO(ShopRow.class);

    private DataStreamPeer() {}

    static void run(Shop shop, String results, StreamExecutionEnvironment environment) throws Exception {
        Properties producer = new Properties();
        producer.putAll(ClientSettings.PRODUCER);

        Wiring.union(read(shop.topic(true), environment), read(shop.topic(false), environment))
                .keyBy(row -> row.orderId, Types.LONG)
                .process(new LeftInterval(shop.interval().toMillis()), TYPE)
                .sinkTo(KafkaSink.<ShopRow>builder()
                        .setBootstrapServers(Broker.address())
                        .setKafkaProducerConfig(producer)
                        .setDeliveryGuarantee(DeliveryGuarantee.AT_LEAST_ONCE)
                        .setRecordSerializer(KafkaRecordSerializationSchema.builder()
                                .setTopic(results)
                                .setValueSerializationSchema(new AsJson())
                                .build())
                        .build());
        environment.execute();
    }

    private static DataStream<ShopRow> read(String topic, StreamExecutionEnvironment environment) {
        Properties consumer = new Properties();
        consumer.putAll(ClientSettings.CONSUMER);
        return environment.fromSource(
                KafkaSource.<ShopRow>builder()
                        .setBootstrapServers(Broker.address())
                        .setTopics(topic)
                        .setProperties(consumer)
                        .setValueOnlyDeserializer(new Timed())
                        .build(),
                WatermarkStrategy.<ShopRow>forBoundedOutOfOrderness(Shop.DELAY)
                        .withTimestampAssigner((row, stamp) -> row.time),
                topic,
                TYPE);
    }

    private record AsJson() implements SerializationSchema<ShopRow> {
        @Override
        public byte[] serialize(ShopRow row) {
            return row.write();
        }
    }

    private static final class Timed extends AbstractDeserializationSchema<ShopRow> {
        private static final long serialVersionUID = 1L;

        @Override
        public ShopRow deserialize(byte[] message) {
            ShopRow row = ShopRow.read(message);
            row.time = Instant.parse(row.isOrder() ? row.placedAt : row.paidAt).toEpochMilli();
            return row;
        }
    }

    private static final class LeftInterval extends KeyedProcessFunction<Long, ShopRow, ShopRow> {
        private static final long serialVersionUID = 1L;

        private final long interval;
        private transient ValueState<List<ShopRow>> rows;

        LeftInterval(long interval) {
            this.interval = interval;
        }

        @Override
        public void open(OpenContext context) {
            rows = getRuntimeContext().getState(new ValueStateDescriptor<>("rows", Types.LIST(TYPE)));
        }

        @Override
        public void processElement(ShopRow reused, Context context, Collector<ShopRow> out) throws IOException {
            ShopRow row = reused.with(reused);
            List<ShopRow> held = Objects.requireNonNullElseGet(rows.value(), () -> new ArrayList<>(2));
            for (ShopRow other : held) {
                ShopRow order = row.isOrder() ? row : other;
                ShopRow payment = row.isOrder() ? other : row;
                if (other.isOrder() != row.isOrder()
                        && payment.time >= order.time
                        && payment.time <= order.time + interval) {
                    order.matched = true;
                    out.collect(order.with(payment));
                }
            }
            held.add(row);
            rows.update(held);
            context.timerService().registerEventTimeTimer(due(row));
        }

        private long due(ShopRow row) {
            return row.isOrder() ? row.time + interval : row.time;
        }

        @Override
        public void onTimer(long time, OnTimerContext context, Collector<ShopRow> out) throws IOException {
            List<ShopRow> held = rows.value();
            for (Iterator<ShopRow> all = held.iterator(); all.hasNext(); ) {
                ShopRow row = all.next();
                if (due(row) <= time) {
                    all.remove();
                    if (row.isOrder() && !row.matched) {
                        out.collect(row);
                    }
                }
            }
            rows.update(held.isEmpty() ? null : held);
        }
    }
}
