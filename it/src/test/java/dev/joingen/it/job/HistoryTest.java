package dev.joingen.it.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Database;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.LocalCluster;
import dev.joingen.it.fixture.Postgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists of sources, and runs that begin and end at a time, on Kafka. */
class HistoryTest {
    private static final String JOB = """
job:
  checkpoints: {every: '${every:200ms}', dir: '${dir}/checkpoints'}
  config: {restart-strategy.type: fixed-delay, restart-strategy.fixed-delay.attempts: 10, restart-strategy.fixed-delay.delay: 100ms}
""";

    private static final String EVENTS = """
inputs:
  l:
    fields: {id: int, t: {type: timestamp, format: epoch-millis}}
    time: {field: t, idle: 1h}
    source: %s
  r:
    fields: {id: int, t: {type: timestamp, format: epoch-millis}}
    time: {field: t}
    source: %s
join: {type: left, left: l, right: r, keys: [id], interval: {from: 0s, to: 30s}}
output: {select: [l.id, r.id IS NOT NULL AS paid], sink: {kafka: '${t}rows', servers: '${servers}', delivery: exactly-once}}
late: {kafka: '${t}late', servers: '${servers}'}
""" + JOB;

    private static final String TOPIC =
            "{kafka: '${t}%s', servers: '${servers}', group: '${t}group', stop: '${stop:}'}";
    private static final String TABLE = "{jdbc: '${url}', table: %s, user: '${user}', password: '${password}'%s}";
    private static final int ORDERS = 3_000;

    private static Postgres postgres;
    private static Path home;

    private static Kafka kafka;
    private static LocalCluster cluster;

    @TempDir
    Path dir;

    @BeforeAll
    static void start(@TempDir Path kafkaHome, @TempDir Path postgresHome) throws Exception {
        home = postgresHome;
        Build.compile(Map.of(
                "HistoryLive",
                EVENTS.formatted(TOPIC.formatted("l"), TOPIC.formatted("r")),
                "HistoryEvents",
                EVENTS.formatted(
                        "[" + TABLE.formatted("orders", ", until: '1970-01-01T00:10:00Z'")
                                + ", {file: '${dir}/l', until: '1970-01-01T00:30:00Z'}, " + TOPIC.formatted("l") + "]",
                        "[{file: '${dir}/r', until: '1970-01-01T00:20:00Z'}, " + TOPIC.formatted("r") + "]"),
                "HistoryTable",
                """
inputs:
  l: {fields: {id: int, name: string}, primary_key: [id], source: [%s, %s]}
output: {from: l, primary_key: [id], sink: {kafka: '${t}rows', servers: '${servers}'}}
""".formatted(TABLE.formatted("people", ""), TOPIC.formatted("l")) + JOB,
                "HistoryScan",
                """
inputs:
  l: {fields: {a: int, b: string}, source: %s}
output: {from: l, sink: {file: '${dir}/rows'}}
rejects: {file: '${dir}/rejects'}
""".formatted(TABLE.formatted("'${table}'", "")) + JOB));
        kafka = new Kafka(kafkaHome);
        cluster = new LocalCluster();
    }

    @AfterAll
    static void stop() throws IOException {
        if (postgres != null) {
            postgres.close();
        }
        cluster.close();
        kafka.close();
    }

    private static Database database() throws Exception {
        if (postgres == null) {
            postgres = new Postgres(home);
        }
        return postgres.database();
    }

    /** An order each second. Two in three are paid twenty seconds later. */
    private static Stream<String> rows(String input, int fromSecond, int toSecond) {
        int wait = input.equals("l") ? 0 : 20;
        return IntStream.range(0, ORDERS)
                .filter(id -> (wait == 0 || id % 3 > 0) && id + wait >= fromSecond && id + wait < toSecond)
                .mapToObj(id -> "{\"id\":%d,\"t\":%d}".formatted(id, 1_000 * (id + wait)));
    }

    /** Each message has its row's time, and each partition ends with a row that lets time pass all the others. */
    private static void send(Kafka.Topics topics, int fromSecond) throws IOException {
        for (String input : List.of("l", "r")) {
            for (String row : rows(input, fromSecond, Integer.MAX_VALUE).toList()) {
                JsonNode fields = Jobs.JSON.readTree(row);
                topics.put(input, fields.get("id").asInt() % 2, fields.get("t").asLong(), null, row);
            }
            for (int partition = 0; partition < 2; partition++) {
                topics.put(
                        input,
                        partition,
                        9_000_000L,
                        null,
                        "{\"t\":9000000,\"id\":" + (input.equals("l") ? -1 : -2) + "}");
            }
        }
        topics.flush();
    }

    private static List<String> results(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(id -> "{\"id\":%d,\"paid\":%b}".formatted(id, id % 3 > 0))
                .sorted()
                .toList();
    }

    private static List<String> written(Kafka.Topics topics) {
        return topics.values("rows").stream().sorted().toList();
    }

    @Test
    void aKillAndARescaleAtTheSeamsLoseAndDoubleNothing() throws Exception {
        database().execute("CREATE TABLE orders AS SELECT id, 1000 * id AS t FROM generate_series(700, 0, -1) id");
        for (String input : List.of("l", "r")) {
            // The later file is read first.
            Build.write(
                    dir.resolve(input + "/a.jsonl"), rows(input, 1_000, 1_900).collect(Collectors.joining("\n")));
            Build.write(
                    dir.resolve(input + "/b.jsonl"),
                    rows(input, input.equals("l") ? 500 : 0, 1_000).collect(Collectors.joining("\n")));
        }
        Kafka.Topics topics = kafka.topics(2);
        send(topics, 1_100);
        List<String> flags = List.of(topics.flags(database().flags()));
        String savepoint;
        // Without a checkpoint, the job stays at its first seam.
        try (Jobs.Running job = start(
                "HistoryEvents",
                flags,
                "--parallelism=3",
                "--param=every=1m",
                "--conf=execution.checkpointing.min-pause=1m")) {
            kill(job);
            savepoint = cluster.stop(job, dir.resolve("savepoints"), false);
        }
        try (Jobs.Running job = start("HistoryEvents", flags, "--parallelism=2", "--restore", savepoint)) {
            cluster.awaitCheckpoints(job, 1);
            savepoint = cluster.stop(job, dir.resolve("savepoints"), false);
        }
        try (Jobs.Running job = start("HistoryEvents", flags, "--parallelism=3", "--restore", savepoint)) {
            kill(job);
            job.await("all results", () -> written(topics).size() >= ORDERS);
            kill(job);
            cluster.awaitCheckpoints(job, 2);
        }
        assertThat(written(topics)).isEqualTo(results(0, ORDERS));
        assertThat(topics.values("late")).isEmpty();
    }

    private Jobs.Running start(String name, List<String> flags, String... more) {
        return Jobs.start(
                name,
                dir,
                Stream.concat(flags.stream(), Stream.of(more))
                        .flatMap(flag ->
                                flag.startsWith("--parallelism=") ? Stream.of(flag.split("=")) : Stream.of(flag))
                        .toArray(String[]::new));
    }

    private static void kill(Jobs.Running job) throws Exception {
        JobID id = cluster.awaitRunning(job);
        int restarts = cluster.restarts(id);
        cluster.kill(0);
        job.await("a restart", () -> cluster.restarts(id) > restarts);
    }

    @Test
    void changesThatBeginBeforeAnExportReplaceItsRows() throws Exception {
        database()
                .execute(
                        "CREATE TABLE people (id int PRIMARY KEY, name text); INSERT INTO people SELECT id, 'exported' FROM generate_series(1, 5000) id");
        Kafka.Topics topics = kafka.topics(2);
        topics.put("l", 0, null, "{\"id\":1}", "{\"id\":1,\"name\":\"older\"}");
        topics.put("l", 0, null, "{\"id\":1}", "{\"id\":1,\"name\":\"exported\"}");
        topics.put("l", 1, null, "{\"id\":4999}", null);
        topics.put("l", 1, null, "{\"id\":5000}", "{\"id\":5000,\"name\":\"newer\"}");
        topics.flush();
        try (Jobs.Running job =
                start("HistoryTable", List.of(topics.flags(database().flags())), "--parallelism=3")) {
            job.await("the table", () -> topics.table("rows").size() >= 4_999);
            cluster.awaitCheckpoints(job, 2);
        }
        assertThat(topics.table("rows").values())
                .hasSize(4_999)
                .filteredOn(row -> !row.contains("exported"))
                .containsExactly("{\"id\":5000,\"name\":\"newer\"}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTableGoesOnAfterAKillFromWhereItWas(boolean hasKey) throws Exception {
        int rows = 400_000;
        String table = "scanned_" + hasKey;
        database()
                .execute(
                        "CREATE TABLE %s (a text, b text%s); INSERT INTO %1$s SELECT n %% 1000, n / 1000 FROM generate_series(0, %d) n; INSERT INTO %1$s VALUES ('x', 'y')"
                                .formatted(table, hasKey ? ", PRIMARY KEY (b, a)" : "", rows - 1));
        try (Jobs.Running job = start(
                "HistoryScan",
                List.of(database().flags()),
                "--param=table=" + table,
                "--parallelism=3",
                "--param=every=20ms")) {
            job.await("the first rows", () -> !Jobs.parts(dir.resolve("rows")).isEmpty());
            kill(job);
            job.task().get();
        }
        List<String> lines = Jobs.lines(dir.resolve("rows"));
        assertThat(lines.size()).isEqualTo(rows);
        assertThat(new HashSet<>(lines).size()).isEqualTo(rows);
        assertThat(Jobs.lines(dir.resolve("rejects")))
                .singleElement()
                .asString()
                .contains(table, "'x'");
    }

    @Test
    void periodsOfAnEndlessJobEndAndAddUp() throws Exception {
        Kafka.Topics topics = kafka.topics(2);
        send(topics, 0);
        Jobs.run("HistoryLive", dir, topics.flags("--parallelism", "3", "--until", "1970-01-01T00:10:00Z"));
        assertThat(written(topics)).isEqualTo(results(0, 600));
        assertThat(kafka.admin()
                        .listConsumerGroupOffsets(topics.name("group"))
                        .partitionsToOffsetAndMetadata()
                        .get())
                .isEmpty();

        Jobs.run(
                "HistoryLive", dir, topics.flags("--since", "1970-01-01T00:45:00Z", "--until", "1970-01-01T00:46:00Z"));

        Jobs.run(
                "HistoryLive", dir, topics.flags("--since", "1970-01-01T00:10:00Z", "--until", "1970-01-01T00:45:00Z"));
        assertThat(written(topics)).isEqualTo(results(0, 46 * 60));
    }

    /** Kafka would fence the live job's producer if the other run had its transactional ids. */
    @Test
    void aRunOfAPeriodLeavesTheLiveJobsTransactionAlone() throws Exception {
        Kafka.Topics topics = kafka.topics(2);
        send(topics, 0);

        // Without a checkpoint, its first transaction stays open.
        try (Jobs.Running live = start(
                "HistoryLive",
                List.of(topics.flags()),
                "--parallelism=1",
                "--param=every=150s",
                "--conf=execution.checkpointing.min-pause=150s")) {
            live.await("its transaction", () -> !openTransactions(topics).isEmpty());
            List<String> open = openTransactions(topics);

            Jobs.run("HistoryLive", dir, topics.flags("--until", "1970-01-01T00:10:00Z", "--parallelism", "1"));

            assertThat(openTransactions(topics)).isEqualTo(open);
        }
    }

    private static List<String> openTransactions(Kafka.Topics topics) throws Exception {
        return kafka.admin().listTransactions().all().get().stream()
                .filter(one -> one.state() == TransactionState.ONGOING)
                .map(TransactionListing::transactionalId)
                .filter(id -> id.contains(topics.name("rows")))
                .toList();
    }

    /** The job has no rejects, so it would fail if it read the first message. */
    @Test
    void sinceBeginsNearItsTime() throws Exception {
        Kafka.Topics topics = kafka.topics(2);
        topics.put("l", 0, 1_000L, null, "no JSON");
        send(topics, 0);
        Jobs.run(
                "HistoryLive", dir, topics.flags("--since", "1970-01-01T00:01:00Z", "--until", "1970-01-01T00:02:00Z"));
        assertThat(written(topics)).isEqualTo(results(60, 120));
        assertThatThrownBy(() -> Jobs.run("HistoryLive", dir, topics.flags("--until", "1970-01-01T00:02:00Z")))
                .hasMessageContaining("JSON");
    }

    @Test
    void aPeriodThatKafkaNoLongerHasWholeIsRefused() throws Exception {
        Kafka.Topics topics = kafka.topics(2);
        send(topics, 0);
        kafka.admin()
                .deleteRecords(Map.of(new TopicPartition(topics.name("l"), 0), RecordsToDelete.beforeOffset(50)))
                .all()
                .get();

        assertThatThrownBy(() -> Jobs.run(
                        "HistoryLive",
                        dir,
                        topics.flags("--since", "1970-01-01T00:01:00Z", "--until", "1970-01-01T00:04:00Z")))
                .hasMessageContaining("Kafka has deleted the first 50 messages");
        Jobs.run(
                "HistoryLive", dir, topics.flags("--since", "1970-01-01T00:03:00Z", "--until", "1970-01-01T00:04:00Z"));

        assertThat(written(topics)).isEqualTo(results(180, 240));
    }

    @Test
    void aParameterSwitchesTheStopOn() throws Exception {
        Kafka.Topics topics = kafka.topics(2);
        send(topics, 0);
        Jobs.run("HistoryLive", dir, topics.flags("--param", "stop=latest"));
        assertThat(written(topics)).hasSize(ORDERS + 2);
    }

    @Test
    void aChangelogTakesNeitherFlag() throws Exception {
        String[] flags = kafka.topics(1)
                .flags(
                        "--param=url=jdbc:h2:mem:",
                        "--param=user=",
                        "--param=password=",
                        "--since=2026-01-01T00:00:00Z");
        assertThatThrownBy(() -> Jobs.run("HistoryTable", dir, flags))
                .hasMessageContaining("takes neither --since nor --until");
    }
}
