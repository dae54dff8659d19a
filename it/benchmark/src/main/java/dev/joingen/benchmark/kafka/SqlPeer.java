package dev.joingen.benchmark.kafka;

import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** The variant {@code sql}, whose tables declare only the fields that it reads. */
final class SqlPeer {
    private SqlPeer() {}

    static void run(Shop shop, String results, StreamExecutionEnvironment environment) throws Exception {
        StreamTableEnvironment tables = StreamTableEnvironment.create(environment);
        tables.getConfig().setLocalTimeZone(ZoneOffset.UTC);
        String order =
                "order_id BIGINT, customer_id BIGINT, product STRING, price DECIMAL(10, 2), placed_at TIMESTAMP_LTZ(3)";
        String payment = "payment_id BIGINT, amount DECIMAL(10, 2), paid_at TIMESTAMP_LTZ(3)";
        tables.executeSql(source("orders", order, "placed_at", shop.topic(true)));
        tables.executeSql(source("payments", "order_id BIGINT, " + payment, "paid_at", shop.topic(false)));
        tables.executeSql("CREATE TABLE results (%s, %s) WITH (%s)"
                .formatted(order, payment, options(results, ClientSettings.PRODUCER)));
        tables.executeSql("""
                INSERT INTO results
                SELECT o.order_id, customer_id, product, price, CAST(placed_at AS TIMESTAMP_LTZ(3)), payment_id, amount, CAST(paid_at AS TIMESTAMP_LTZ(3))
                FROM orders o LEFT JOIN payments p
                ON o.order_id = p.order_id AND paid_at BETWEEN placed_at AND placed_at + INTERVAL '%d' SECOND(3)
                """.formatted(shop.interval().toSeconds())).await();
    }

    private static String source(String name, String columns, String time, String topic) {
        return "CREATE TABLE %s (%s, WATERMARK FOR %s AS %3$s - INTERVAL '%d' SECOND) WITH (%s, 'scan.startup.mode' = 'earliest-offset')"
                .formatted(name, columns, time, Shop.DELAY.toSeconds(), options(topic, ClientSettings.CONSUMER));
    }

    private static String options(String topic, Map<String, String> settings) {
        return "'connector' = 'kafka', 'format' = 'json', 'json.timestamp-format.standard' = 'ISO-8601', "
                + client(topic, settings);
    }

    static String client(String topic, Map<String, String> settings) {
        return "'topic' = '%s', 'properties.bootstrap.servers' = '%s', ".formatted(topic, Broker.address())
                + settings.entrySet().stream()
                        .map(one -> "'properties.%s' = '%s'".formatted(one.getKey(), one.getValue()))
                        .collect(Collectors.joining(", "));
    }
}
