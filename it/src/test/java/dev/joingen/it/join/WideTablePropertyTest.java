package dev.joingen.it.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.LocalCluster;
import dev.joingen.it.fixture.RandomTables;
import dev.joingen.it.fixture.Seeds;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.api.common.JobID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random trees of changing tables, from Kafka to upserts, across a kill and a rescale. The sink never has a row that the query never had. */
class WideTablePropertyTest {
    private static final int ROUNDS = 6;

    private static Kafka kafka;
    private static LocalCluster cluster;

    @TempDir
    Path dir;

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        Build.compile(seeds().boxed()
                .collect(Collectors.toMap(seed -> "Wide" + seed, seed -> new RandomTables(seed).spec(""))));
        kafka = new Kafka(home);
        cluster = new LocalCluster();
    }

    @AfterAll
    static void stop() {
        cluster.close();
        kafka.close();
    }

    static IntStream seeds() {
        return Seeds.of(4);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachWriteIsOfTheResultForSomePrefixOfTheInputs(int seed) throws Exception {
        RandomTables tables = new RandomTables(seed);
        Kafka.Topics topics = kafka.topics(1);
        for (int change = 0; change < 60; change++) {
            tables.change(change % 3, topics);
        }
        topics.flush();
        String backend = "--conf=state.backend.type=" + (seed % 4 < 2 ? "rocksdb" : "hashmap");
        String buffer = "--conf=joingen.buffer-size=" + (seed % 3 == 0 ? "4kb" : "1mb");
        String savepoint;
        try (Jobs.Running job = Jobs.start("Wide" + seed, dir, topics.flags("--parallelism", "3", backend, buffer))) {
            Set<String> loaded = tables.result();
            job.await("the load", () -> RandomTables.rowsIn(topics).equals(loaded));
            assertThat(topics.messages("rows"))
                    .filteredOn(message -> message.value() != null)
                    .as("each key is written once, and whole")
                    .isNotEmpty()
                    .hasSize(loaded.size());
            for (int round = 0; round < ROUNDS; round++) {
                changeOneTable(tables, round % 3, topics, job, round == 1);
            }
            savepoint = cluster.stop(job, dir.resolve("savepoints"), false);
        }
        try (Jobs.Running job = Jobs.start(
                "Wide" + seed, dir, topics.flags("--parallelism", "2", backend, buffer, "--restore", savepoint))) {
            for (int round = 0; round < ROUNDS; round++) {
                changeOneTable(tables, round % 3, topics, job, false);
            }
        }
    }

    private static void changeOneTable(
            RandomTables tables, int table, Kafka.Topics topics, Jobs.Running job, boolean kills) throws Exception {
        JobID id = cluster.awaitRunning(job);
        int written = topics.messages("rows").size();
        List<Set<String>> results = new ArrayList<>(List.of(tables.result()));
        for (int change = 0; change < 5; change++) {
            tables.change(table, topics);
            topics.flush();
            results.add(tables.result());
        }
        if (kills) {
            cluster.kill(0);
            job.await("a restart", () -> cluster.restarts(id) > 0);
        }
        // The sink may match before the last changes have reached it, so the next round begins only after two more
        // checkpoints.
        job.await("the result", () -> RandomTables.rowsIn(topics).equals(results.get(results.size() - 1)));
        cluster.awaitCheckpoints(job, 2);
        assertThat(RandomTables.rowsIn(topics)).isEqualTo(results.get(results.size() - 1));
        List<Kafka.Message> messages = topics.messages("rows");
        for (Kafka.Message message : messages.subList(written, messages.size())) {
            String key = RandomTables.shown(message.key()) + ",";
            assertThat(results)
                    .as("%s", message)
                    .anyMatch(rows -> message.value() == null
                            ? rows.stream().noneMatch(row -> row.startsWith(key))
                            : rows.contains(RandomTables.shown(message.value())));
        }
    }
}
