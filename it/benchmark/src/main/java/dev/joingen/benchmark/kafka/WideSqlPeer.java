package dev.joingen.benchmark.kafka;

import static java.util.stream.Collectors.joining;

import dev.joingen.benchmark.Queries;
import dev.joingen.benchmark.Variant;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** The wide table in Flink SQL. */
final class WideSqlPeer {
    private WideSqlPeer() {}

    static void run(Variant variant, String topics, String results, StreamExecutionEnvironment environment)
            throws Exception {
        StreamTableEnvironment tables = StreamTableEnvironment.create(environment);
        Queries.tune(tables, variant);
        for (Database.Table table : Database.Table.values()) {
            String references = table == Database.Table.ITEMS
                    ? "order_id BIGINT, product_id BIGINT,"
                    : table == Database.Table.ORDERS ? "customer_id BIGINT," : "";
            tables.executeSql(
                    "CREATE TABLE %s (id BIGINT PRIMARY KEY NOT ENFORCED, %s amount INT, note STRING) WITH ('connector' = 'kafka', 'format' = 'debezium-json', 'scan.startup.mode' = 'earliest-offset', %s)"
                            .formatted(table, references, SqlPeer.client(topics + table, ClientSettings.CONSUMER)));
        }
        tables.executeSql(
                "CREATE TABLE results (id BIGINT PRIMARY KEY NOT ENFORCED, order_id BIGINT, product_id BIGINT, customer_id BIGINT, %s) WITH ('connector' = 'upsert-kafka', 'key.format' = 'json', 'value.format' = 'json', %s)"
                        .formatted(
                                forEachTable("%s_amount INT, %<s_note STRING"),
                                SqlPeer.client(results, ClientSettings.PRODUCER)));
        tables.executeSql("""
                INSERT INTO results SELECT items.id, order_id, product_id, customer_id, %s FROM items
                JOIN orders ON order_id = orders.id LEFT JOIN payments ON orders.id = payments.id
                JOIN customers ON customer_id = customers.id JOIN products ON product_id = products.id
                """.formatted(forEachTable("%s.amount, %<s.note"))).await();
    }

    private static String forEachTable(String columns) {
        return Stream.of(Database.Table.values()).map(columns::formatted).collect(joining(", "));
    }
}
