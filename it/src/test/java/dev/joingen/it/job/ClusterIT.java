package dev.joingen.it.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Kafka;
import dev.joingen.it.fixture.Ports;
import dev.joingen.it.fixture.Program;
import dev.joingen.it.fixture.Project;
import dev.joingen.it.fixture.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The starter's jar on a standalone cluster of the Flink distribution in {@code FLINK_HOME}, through its own scripts. */
@Tag("slow")
class ClusterIT {
    private static final Workload WORK = Workload.of("interval");
    private static final String LOGIN =
            "servers: '${guarded}', properties: {security.protocol: SASL_PLAINTEXT, sasl.mechanism: PLAIN, sasl.jaas.config:"
                    + " 'org.apache.kafka.common.security.plain.PlainLoginModule required username=\"tester\" password=\"${KAFKA_LOGIN}\";'}";

    private final String home = System.getenv("FLINK_HOME");
    private final Deque<Program> daemons = new ArrayDeque<>();
    private final StringBuilder printed = new StringBuilder();

    @TempDir
    Path dir;

    private int port;

    @AfterEach
    void stopTheCluster() {
        daemons.forEach(Program::close);
    }

    @Test
    void aJobSurvivesItsTaskManagerAndGoesOnFromASavepoint(@TempDir Path kafkaHome) throws Exception {
        Assumptions.assumeTrue(home != null, "FLINK_HOME is not set, so no real cluster is tested");
        Project project = Project.packaged(
                dir.resolve("app"),
                System.getProperty("flink.version"),
                Map.of(
                        "Live",
                        WORK.spec().replace("servers: '${servers}'", LOGIN).replace("100ms}", "1s}")),
                "");
        configure();
        daemon("jobmanager.sh");
        Program taskManager = daemon("taskmanager.sh");
        try (Kafka kafka = new Kafka(kafkaHome)) {
            Kafka.Topics topics = kafka.topics(2);
            List<String> job = new ArrayList<>(
                    List.of("-c", "com.acme.joins.LiveJob", project.jar().toString()));
            job.addAll(List.of(topics.flags("--param", "dir=" + dir, "--param", "guarded=" + kafka.guardedServers())));
            Jobs.await("a slot", () -> rest("overview").contains("\"slots-total\":3"));

            String first = submit(job, "-d");
            WORK.send(topics, 0, 200);
            Jobs.await("the first rows", WORK.checkpointed(topics));
            WORK.send(topics, 200, 300);
            taskManager.close();
            WORK.send(topics, 300, 400);
            daemon("taskmanager.sh");
            Jobs.await("the rows since the crash", WORK.checkpointed(topics));
            assertThat(rest("jobs/" + first + "/checkpoints")).doesNotContain("\"restored\":0");
            String pages = Stream.of("", "/plan", "/config", "/exceptions", "/jobmanager/config")
                    .map(page -> rest("jobs/" + first + page))
                    .collect(joining());
            assertThat(pages).contains("Live: full interval join", "read l").doesNotContain(Kafka.PASSWORD);

            String savepoint = found(
                    "Path: (\\S+)",
                    flink(List.of(
                                    "stop",
                                    "-p",
                                    dir.resolve("savepoints").toUri().toString(),
                                    first))
                            .succeeded());
            WORK.send(topics, 400, Workload.ROWS);
            String second = submit(job, "-d", "-p", "3", "-s", savepoint);
            Jobs.await("the last rows", WORK.checkpointed(topics));
            flink(List.of(
                            "stop",
                            "--drain",
                            "-p",
                            dir.resolve("savepoints").toUri().toString(),
                            second))
                    .succeeded();
            WORK.verify(topics, () -> null);

            assertThat(failureOf(submit(job, "-d"))).contains("the job starts without the state");
            kafka.admin()
                    .deleteConsumerGroups(List.of(topics.name("group")))
                    .all()
                    .get();
            topics.send("l", "not JSON");
            assertThat(failureOf(submit(job, "-d"))).contains(", partition 0, offset ");
        }
        for (Program daemon : daemons) {
            printed.append(Files.readString(daemon.log()));
        }
        assertThat(printed).contains("sasl.jaas.config = [hidden]").doesNotContain(Kafka.PASSWORD);
    }

    private String failureOf(String job) throws Exception {
        Jobs.await("the job to fail", () -> rest("jobs/" + job + "/status").contains("FAILED"));
        return rest("jobs/" + job + "/exceptions");
    }

    private void configure() throws IOException {
        port = Ports.free();
        Files.createDirectories(dir.resolve("conf"));
        for (Path file : Jobs.parts(Path.of(home, "conf"))) {
            Files.copy(file, dir.resolve("conf").resolve(file.getFileName()));
        }
        Files.writeString(dir.resolve("conf/config.yaml"), """
                env.java.opts.all: --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
                env.pid.dir: %s
                io.tmp.dirs: %1$s
                jobmanager.rpc.address: 127.0.0.1
                jobmanager.rpc.port: %d
                jobmanager.bind-host: 127.0.0.1
                jobmanager.memory.process.size: 1024m
                taskmanager.host: 127.0.0.1
                taskmanager.bind-host: 127.0.0.1
                taskmanager.memory.process.size: 1536m
                taskmanager.numberOfTaskSlots: 3
                rest.address: 127.0.0.1
                rest.bind-address: 127.0.0.1
                rest.port: %d
                heartbeat.interval: 1s
                heartbeat.timeout: 15s
                parallelism.default: 1
                """.formatted(dir, Ports.free(), port));
    }

    private Program script(String name, List<String> arguments) throws IOException {
        Map<String, String> environment = Map.of(
                "FLINK_CONF_DIR",
                dir.resolve("conf").toString(),
                "FLINK_LOG_DIR",
                dir.toString(),
                "KAFKA_LOGIN",
                Kafka.PASSWORD);
        return Program.start(
                dir,
                environment,
                Stream.concat(Stream.of(Path.of(home, "bin", name).toString()), arguments.stream())
                        .toList());
    }

    private Program daemon(String name) throws IOException {
        daemons.push(script(name, List.of("start-foreground")));
        return daemons.getFirst();
    }

    private Program flink(List<String> arguments) throws IOException {
        return script("flink", arguments);
    }

    private String submit(List<String> job, String... options) throws Exception {
        String output = flink(Stream.of(List.of("run"), List.of(options), job)
                        .flatMap(List::stream)
                        .toList())
                .succeeded();
        printed.append(output);
        return found("JobID (\\w+)", output);
    }

    private static String found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(text))
                .group(1);
    }

    /** Empty until the JobManager listens. */
    private String rest(String path) {
        try (InputStream page =
                URI.create("http://127.0.0.1:" + port + "/" + path).toURL().openStream()) {
            return new String(page.readAllBytes(), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }
}
