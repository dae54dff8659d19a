package dev.joingen.it.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Database;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Postgres;
import dev.joingen.it.fixture.Program;
import dev.joingen.it.fixture.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Flink CDC's own connector, reading PostgreSQL's log, as the manual shows it. */
class PostgresCdcIT {
    private static final String SPEC = """
        x-shop: &shop
          hostname: 127.0.0.1
          port: '${port}'
          username: tester
          password: '${password}'
          database-name: postgres
          schema-name: public
          decoding.plugin.name: pgoutput
        inputs:
          orders:
            fields: {id: int not null, customer_id: int, total: decimal(8,2)}
            primary_key: [id]
            source: {connector: postgres-cdc, options: {<<: *shop, table-name: orders, slot.name: orders}}
          customers:
            fields: {id: int not null, name: string}
            primary_key: [id]
            source: {connector: postgres-cdc, options: {<<: *shop, table-name: customers, slot.name: customers}}
        join: {type: left, left: orders, right: customers, keys: {customer_id: id}, unbounded: {ttl: 1d}}
        output:
          select: [orders.id, total, name]
          primary_key: [id]
          sink: {jdbc: 'jdbc:postgresql://127.0.0.1:${port}/postgres', table: wide, user: tester, password: '${password}'}
        job: {parallelism: 1, checkpoints: {every: 500ms, dir: checkpoints}}
        """;

    @Tag("slow")
    @Test
    void aSnapshotAndThenItsChangesAreJoined(@TempDir Path dir, @TempDir Path home) throws Exception {
        Project project = Project.packaged(
                dir,
                System.getProperty("flink.lts.version"),
                Map.of("Wide", SPEC),
                "<dependency><groupId>org.apache.flink</groupId><artifactId>flink-sql-connector-postgres-cdc</artifactId><version>3.5.0</version></dependency>");
        try (Postgres postgres = new Postgres(home)) {
            Database database = postgres.database();
            database.execute("""
        CREATE TABLE orders (id int PRIMARY KEY, customer_id int, total numeric(8,2));
        CREATE TABLE customers (id int PRIMARY KEY, name text);
        CREATE TABLE wide (id int PRIMARY KEY, total numeric(8,2), name text);
        ALTER TABLE orders REPLICA IDENTITY FULL;
        ALTER TABLE customers REPLICA IDENTITY FULL;
        CREATE PUBLICATION dbz_publication FOR TABLE orders, customers;
        INSERT INTO customers VALUES (7, 'Ada');
        INSERT INTO orders VALUES (1, 7, 1.50), (2, 8, 2.00)""");
            List<String> command = List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "--add-opens=java.base/java.util=ALL-UNNAMED",
                    "-cp",
                    project.jar().toString(),
                    "com.acme.joins.WideJob");
            try (Program job = Program.start(
                    dir, Map.of("port", Integer.toString(postgres.port()), "password", Postgres.PASSWORD), command)) {
                await(job, database, "1,1.50,Ada", "2,2.00,null");
                database.execute(
                        "UPDATE customers SET name = 'Bea'; DELETE FROM orders WHERE id = 1; UPDATE orders SET customer_id = 7; INSERT INTO orders VALUES (3, 9, 3)");
                await(job, database, "2,2.00,Bea", "3,3.00,null");
                assertThat(Files.readString(job.log())).doesNotContain(Postgres.PASSWORD);
            }
        }
    }

    private static void await(Program job, Database database, String... rows) throws Exception {
        Jobs.await("the rows " + List.of(rows), () -> {
            assertThat(job.process().isAlive()).as(Files.readString(job.log())).isTrue();
            return database.query("SELECT * FROM wide ORDER BY id").equals(List.of(rows));
        });
    }
}
