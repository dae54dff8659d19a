package dev.joingen.it.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.Postgres;
import dev.joingen.it.fixture.Program;
import dev.joingen.it.fixture.Project;
import dev.joingen.it.fixture.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The starter's jar with several jobs in it, on each line of Flink, from Kafka to Kafka and to PostgreSQL. */
@Tag("slow")
class PackagedIT {
    @TempDir
    Path dir;

    @TempDir
    Path kafkaHome;

    @TempDir
    Path postgresHome;

    @Test
    void packagedJobsRunOnTheOlderFlink() throws Exception {
        runOn(System.getProperty("flink.lts.version"));
    }

    @Test
    void packagedJobsRunOnTheNewerFlink() throws Exception {
        runOn(System.getProperty("flink.version"));
    }

    private void runOn(String flink) throws Exception {
        List<Workload> works =
                Stream.of("temporal", "unbounded").map(Workload::of).toList();
        Map<String, String> specs = new HashMap<>();
        works.forEach(work -> specs.put(
                work.name("Finite"),
                work.spec()
                        .replace("group: ", "stop: latest, group: ")
                        .replace("${url}", "jdbc:postgresql://${address}")));
        specs.put("Mixed", """
                inputs:
                  l:
                    fields: {id: int, k: string}
                    source: {kafka: '${t}l', servers: '${servers}', stop: latest}
                  pairs:
                    fields: {id: int, r_id: int}
                    source: {jdbc: '${url}', table: pairs, user: '${user}', password: '${password}'}
                  again:
                    fields: {id: int, r_id: int}
                    source: {connector: jdbc, options: {url: '${url}', table-name: pairs, username: '${user}', password: '${password}'}}
                join:
                  - {type: semi, left: l, right: pairs, keys: [id], lookup: {}}
                  - {right: again, keys: {l.id: id}, lookup: {}}
                output: {select: [l.id, r_id], sink: {kafka: '${t}rows', servers: '${servers}', format: avro}}
                rejects: {connector: blackhole}
                """);
        Project project =
                Project.packaged(dir, flink, specs, """
                <dependency><groupId>org.apache.flink</groupId><artifactId>flink-connector-jdbc-postgres</artifactId><version>%s</version></dependency>
                """.formatted(flink.startsWith("1.") ? "3.3.0-1.20" : "4.1.0-2.2"));
        try (ZipFile jar = new ZipFile(project.jar().toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .noneMatch(name ->
                            name.matches("(org/apache/flink/(runtime|api|core|connector/base)|org/slf4j)/.*class"));
            assertThat(new String(
                            jar.getInputStream(
                                            jar.getEntry("META-INF/services/org.apache.flink.table.factories.Factory"))
                                    .readAllBytes(),
                            UTF_8))
                    .contains("KafkaDynamicTableFactory", "JdbcDynamicTableFactory");
        }
        try (Kafka kafka = new Kafka(kafkaHome);
                Postgres postgres = new Postgres(postgresHome)) {
            Kafka.Topics topics = null;
            List<String> flags = List.of();
            for (Workload work : works) {
                topics = kafka.topics(2);
                flags = work.prepare(dir, topics, postgres::database);
                work.send(topics, 0, Workload.ROWS);
                run(project, work.name("Finite"), flags, postgres);
                work.verify(topics, postgres::database);
            }
            run(project, "Mixed", flags, postgres);
            List<String> ids = postgres.database().query("SELECT id FROM pairs");
            long pairs = Workload.of("unbounded").rows(0).stream()
                    .filter(row -> row.v() != null)
                    .mapToLong(row -> Collections.frequency(ids, Integer.toString(row.id())))
                    .sum();
            assertThat(topics.records("rows")).hasSize((int) pairs);
        }
    }

    /** With everything logged, to show that no password is. */
    private static void run(Project project, String name, List<String> flags, Postgres postgres) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--add-opens=java.base/java.util=ALL-UNNAMED",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=info",
                "-Dorg.slf4j.simpleLogger.log.org.apache.flink=info",
                "-cp",
                project.jar().toString(),
                "com.acme.joins." + name + "Job",
                "--parallelism",
                "2",
                "--param",
                "dir=" + project.folder()));
        command.addAll(flags);
        assertThat(Program.start(
                                project.folder(),
                                Map.of("address", postgres.url().replaceFirst(".*//", "")),
                                command)
                        .succeeded())
                .contains(name + " finished")
                .doesNotContain(Postgres.PASSWORD);
    }
}
