package dev.joingen.it.connector;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.LocalCluster;
import dev.joingen.it.fixture.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.util.CollectionUtil;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Paimon and Iceberg on a local warehouse. The jobs that are killed run in a JVM of their own. */
class LakehouseTest {
    private static final String PAIMON = "{type: paimon, warehouse: 'file://${dir}/lake'}";
    private static final String ICEBERG = "{type: iceberg, catalog-type: hadoop, warehouse: 'file://${dir}/lake'}";

    @TempDir
    Path dir;

    private TableEnvironment lake;

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(Map.of(
                "LakeWide",
                """
                inputs:
                  orders:
                    fields: {id: long not null, customer: long, placed: datetime}
                    primary_key: [id]
                    source: {file: '${dir}/orders', format: debezium-json, watch: 50ms}
                  customers:
                    fields: {id: long not null, name: string, country: string}
                    primary_key: [id]
                    source: {file: '${dir}/customers', format: debezium-json, watch: 50ms}
                  countries:
                    fields: {region: string, code: string not null}
                    primary_key: [code]
                    source: {catalog: %1$s, table: shop.countries}
                join:
                  - {type: left, left: orders, right: customers, keys: {customer: id}, unbounded: {ttl: forever}}
                  - {type: left, right: countries, keys: {customers.country: code}, lookup: {}}
                output:
                  select: [region, orders.id, name, placed, CAST(orders.id %% 2 AS INT) AS shard]
                  primary_key: [id, shard]
                  sink: {catalog: %1$s, table: shop.wide}
                """.formatted(PAIMON),
                "LakeReadBack",
                """
                inputs:
                  wide:
                    fields: {id: long not null, name: string, region: string}
                    primary_key: [id]
                    source: {catalog: %s, table: shop.wide, changelog: true, options: {password: '${password}'}}
                output: {from: wide, sink: {file: '${dir}/rows'}}
                """.formatted(PAIMON),
                "LakeByPath",
                """
                inputs:
                  codes: {fields: {code: string}, source: {file: '${dir}/codes.csv'}}
                  countries:
                    fields: {code: string not null, level: short, region: string not null}
                    primary_key: [code]
                    source: {connector: paimon, options: {path: 'file://${dir}/lake/shop.db/countries'}, types: {level: TINYINT}}
                join: {left: codes, right: countries, keys: [code], lookup: {}}
                output: {select: [countries.*], sink: {file: '${dir}/rows'}}
                """,
                "LakeMisfit",
                """
                inputs:
                  codes: {fields: {code: string}, source: {file: '${dir}/codes.csv'}}
                output: {from: codes, select: [code AS level, code AS cod], sink: {catalog: %s, table: '${table}'}}
                """.formatted(PAIMON),
                "LakeKeyedHistory",
                """
                inputs:
                  names:
                    fields: {id: long not null, name: string}
                    primary_key: [id]
                    source:
                      - {catalog: %s, table: shop.names}
                      - {file: '${dir}/names', format: debezium-json}
                output: {from: names, primary_key: [id], sink: {catalog: %s, table: shop.names, create: true, options: {password: '${password}'}}}
                """.formatted(PAIMON, ICEBERG.replace("/lake", "/iceberg")),
                "LakeAmounts",
                """
                inputs:
                  amounts: {fields: {total: 'decimal(12,2)'}, source: {file: '${dir}/amounts.csv'}}
                output: {from: amounts, sink: {catalog: %s, table: '${table}'}}
                """.formatted(PAIMON),
                "LakeHistory",
                """
                inputs:
                  clicks:
                    fields: {id: long not null, at: timestamp}
                    time: {field: at}
                    source:
                      - {catalog: %1$s, table: shop.clicks, until: '2026-01-02T00:00:00Z'}
                      - {file: '${dir}/clicks', format: json, watch: 50ms}
                output: {from: clicks, sink: {catalog: %1$s, table: shop.copied}}
                """.formatted(ICEBERG)));
    }

    private void open(String options) {
        lake = TableEnvironment.create(EnvironmentSettings.inBatchMode());
        lake.getConfig().set("parallelism.default", "1").set("table.local-time-zone", "UTC");
        lake.executeSql("CREATE CATALOG lake WITH (" + options + ", 'warehouse' = 'file://" + dir + "/lake')");
        lake.useCatalog("lake");
        lake.executeSql("CREATE DATABASE shop");
        lake.useDatabase("shop");
    }

    private void openPaimon() throws Exception {
        open("'type' = 'paimon'");
        lake.executeSql(
                "CREATE TABLE countries (code STRING, level TINYINT, region STRING NOT NULL, PRIMARY KEY (code) NOT ENFORCED) WITH ('bucket' = '1')");
        lake.executeSql(
                        "INSERT INTO countries VALUES ('NO', CAST(1 AS TINYINT), 'Europe'), ('JP', CAST(2 AS TINYINT), 'Asia')")
                .await();
    }

    private List<String> rows(String query) {
        return CollectionUtil.iteratorToList(lake.executeSql(query).collect()).stream()
                .map(row -> row.toString().substring(2))
                .sorted()
                .toList();
    }

    private void put(String folder, String... lines) throws IOException {
        Files.move(
                Files.write(dir.resolve("draft"), List.of(lines)),
                Files.createDirectories(dir.resolve(folder)).resolve(System.nanoTime() + ".jsonl"));
    }

    private static String event(String op, String row) {
        return "{\"op\": \"%s\", \"%s\": %s}"
                .formatted(op, op.equals("d") ? "before" : "after", row.replace('\'', '"'));
    }

    /** Runs the job until the query gives these rows, and kills it. */
    private void runUntil(String job, String query, List<String> expected, String... flags) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(
                "-XX:TieredStopAtLevel=1",
                Build.PACKAGE + "." + job + "Job",
                "--param=dir=" + dir,
                "--parallelism=2",
                "--conf=execution.checkpointing.interval=500ms",
                "--conf=execution.checkpointing.dir="
                        + dir.resolve("checkpoints").toUri()));
        arguments.addAll(List.of(flags));
        Path log = dir.resolve("job.log");
        try (Program running = new Program(
                Build.scratch(dir.resolve("scratch")).java(arguments, log).start(), log)) {
            Jobs.await("the rows " + expected, () -> {
                assertThat(running.process().isAlive()).as("the job runs").isTrue();
                return rows(query).equals(expected);
            });
            running.process().destroyForcibly().waitFor();
        } catch (AssertionError e) {
            throw new AssertionError(Files.readString(log), e);
        }
    }

    @Tag("slow")
    @Test
    void aWideTableWithALookupIsUpsertedIntoPaimonAcrossAKillAndReadBack() throws Exception {
        openPaimon();
        lake.executeSql(
                "CREATE TABLE wide (id BIGINT, shard TINYINT, note STRING, name VARCHAR(20), region STRING, placed TIMESTAMP(6),"
                        + " PRIMARY KEY (id, shard) NOT ENFORCED) PARTITIONED BY (shard) WITH ('bucket' = '2')");
        put(
                "orders",
                event("c", "{'id': 1, 'customer': 7, 'placed': '2026-01-01 10:00:00'}"),
                event("c", "{'id': 2, 'customer': 8}"),
                event("c", "{'id': 3, 'customer': 7}"));
        put("customers", event("c", "{'id': 7, 'name': 'Ada', 'country': 'NO'}"));
        String query = "SELECT id, name, region, placed FROM wide";
        runUntil(
                "LakeWide",
                query,
                List.of("[1, Ada, Europe, 2026-01-01T10:00]", "[2, null, null, null]", "[3, Ada, Europe, null]"));

        lake.executeSql("ALTER TABLE wide ADD later INT");
        put("orders", event("d", "{'id': 3}"));
        put(
                "customers",
                event("u", "{'id': 7, 'name': 'Ada', 'country': 'JP'}"),
                event("c", "{'id': 8, 'name': 'Ben', 'country': 'XX'}"));
        runUntil(
                "LakeWide",
                query,
                List.of("[1, Ada, Asia, 2026-01-01T10:00]", "[2, Ben, null, null]"),
                "--restore=" + dir.resolve("checkpoints"));

        try (LocalCluster cluster = new LocalCluster();
                Jobs.Running reader = Jobs.start(
                        "LakeReadBack",
                        dir,
                        "--param=password=barley-17",
                        "--conf=execution.checkpointing.interval=200ms",
                        "--conf=execution.checkpointing.dir="
                                + dir.resolve("reader").toUri())) {
            reader.await("both rows", () -> Jobs.lines(dir.resolve("rows")).size() == 2);
            assertThat(cluster.plans()).contains("password=***").doesNotContain("barley-17");
        }
        assertThat(Jobs.lines(dir.resolve("rows")))
                .containsExactlyInAnyOrder(
                        "{\"_op\":\"+I\",\"id\":1,\"name\":\"Ada\",\"region\":\"Asia\"}",
                        "{\"_op\":\"+I\",\"id\":2,\"name\":\"Ben\",\"region\":null}");
    }

    @Test
    void aKeyedTableIsLookedUpByItsPathAndAMisfitIsNamedByItsColumns() throws Exception {
        openPaimon();
        Files.writeString(dir.resolve("codes.csv"), "code\nJP\nXX\n");

        Jobs.run("LakeByPath", dir);

        assertThat(Jobs.lines(dir.resolve("rows")))
                .containsExactly("{\"code\":\"JP\",\"level\":2,\"region\":\"Asia\"}");
        assertThatThrownBy(() -> Jobs.run("LakeMisfit", dir, "--param=table=shop.countries"))
                .hasMessageContainingAll(
                        "its column level is TINYINT, and the spec has STRING",
                        "it has no column cod,",
                        "its column region is NOT NULL");
        assertThatThrownBy(() -> Jobs.run("LakeMisfit", dir, "--param=table=shop.nations"))
                .hasMessageContaining("has no table shop.nations");
    }

    @Test
    void noValueOrRowIsLostWithoutAWord() throws Exception {
        open("'type' = 'paimon'");
        lake.executeSql("CREATE TABLE narrow (total DECIMAL(6, 2))");
        lake.executeSql("CREATE TABLE keyed (total DECIMAL(12, 2), PRIMARY KEY (total) NOT ENFORCED)");
        Files.writeString(dir.resolve("amounts.csv"), "total\n1234567.89\n");

        assertThatThrownBy(() -> Jobs.run("LakeAmounts", dir, "--param=table=shop.narrow"))
                .hasMessageContainingAll("1234567.89", "DECIMAL(6, 2)");
        assertThatThrownBy(() -> Jobs.run("LakeAmounts", dir, "--param=table=shop.keyed"))
                .hasMessageContaining("is [total], and that of output is []");
    }

    @Test
    void everyBucketOfAKeyedHistoryIsReadAndIcebergKeepsOneRowForEachKey() throws Exception {
        open("'type' = 'paimon'");
        lake.executeSql(
                "CREATE TABLE names (id BIGINT, name STRING, PRIMARY KEY (id) NOT ENFORCED) WITH ('bucket' = '4')");
        lake.executeSql(IntStream.range(0, 40)
                        .mapToObj(id -> "(" + id + ", 'old')")
                        .collect(joining(", ", "INSERT INTO names VALUES ", "")))
                .await();
        Files.createDirectory(dir.resolve("names"));
        String[] flags = {
            "--parallelism=2",
            "--conf=execution.checkpointing.interval=300ms",
            "--conf=execution.checkpointing.dir=" + dir.resolve("checkpoints").toUri(),
            "--param=password=barley-17"
        };

        Jobs.run("LakeKeyedHistory", dir, flags);
        put("names", event("u", "{'id': 1, 'name': 'new'}"));
        Jobs.run("LakeKeyedHistory", dir, flags);

        lake.executeSql(
                "CREATE CATALOG iceberg WITH ('type' = 'iceberg', 'catalog-type' = 'hadoop', 'warehouse' = 'file://"
                        + dir + "/iceberg')");
        assertThat(rows("SELECT name, COUNT(*) FROM iceberg.shop.names GROUP BY name"))
                .containsExactly("[new, 1]", "[old, 39]");
        assertThat(dir.resolve("iceberg/shop/names/metadata/v1.metadata.json"))
                .content()
                .doesNotContain("barley-17");
    }

    @Tag("slow")
    @Test
    void icebergIsAHistoryAndASinkAcrossAKill() throws Exception {
        open("'type' = 'iceberg', 'catalog-type' = 'hadoop', 'cache-enabled' = 'false'");
        lake.executeSql("CREATE TABLE clicks (page STRING, `at` TIMESTAMP_LTZ(6), id BIGINT)");
        lake.executeSql("CREATE TABLE copied (id BIGINT NOT NULL, `at` TIMESTAMP_LTZ(6))");
        lake.executeSql(
                "CREATE TEMPORARY TABLE numbers (n BIGINT) WITH ('connector' = 'datagen', 'fields.n.kind' = 'sequence', 'fields.n.start' = '1',"
                        + " 'fields.n.end' = '100000', 'number-of-rows' = '100000', 'rows-per-second' = '10000000')");
        // Each is a second after the one before, so the seam is at the row 86,400.
        lake.executeSql("INSERT INTO clicks SELECT 'home', TO_TIMESTAMP_LTZ(1767225600 + n, 0), n FROM numbers")
                .await();
        put(
                "clicks",
                "{\"id\": 5, \"at\": \"2026-01-01T00:00:05Z\"}",
                "{\"id\": 86400, \"at\": \"2026-01-02T00:00:00Z\"}");
        runUntil("LakeHistory", "SELECT COUNT(*) > 0 FROM copied", List.of("[true]"));

        put("clicks", "{\"id\": 86401, \"at\": \"2026-01-02T00:00:01Z\"}");
        runUntil(
                "LakeHistory",
                "SELECT COUNT(*), COUNT(DISTINCT id), MAX(id) FROM copied",
                List.of("[86401, 86401, 86401]"),
                "--restore=" + dir.resolve("checkpoints"));
    }
}
