package dev.joingen.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.check.JavaNames;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/**
 * A copy of a project in {@code released}, on one version of Flink.
 *
 * @param source the committed folder
 */
record ReleasedProject(Path source, String flink, Path home) {
    static final Path ALL = Path.of("released").toAbsolutePath();

    /** A job that has a savepoint. Its name is that of its spec's file. */
    record Job(String name, String spec) {
        /** Of {@code l}, {@code r} and {@code s}. */
        List<String> inputs() {
            return Stream.of("l", "r", "s")
                    .filter(input -> spec.contains("\n  " + input + ":"))
                    .toList();
        }

        boolean onKafka() {
            return spec.contains("kafka:");
        }
    }

    /** One run of a job. The parts of the data are {@code before} and {@code after} the savepoint. */
    record Run(Job job, String label, List<String> parts, List<String> flags) {
        boolean isLast() {
            return parts.contains("after");
        }

        /** A job goes on in the topics that it began in. */
        String topics() {
            return job.name() + (parts.size() == 1 ? "." : ".whole.");
        }
    }

    /** What the release wrote on this version of Flink. */
    Path stored(String path) {
        return source.resolve("flink-" + flink).resolve(path);
    }

    List<Job> jobs() throws IOException {
        List<Job> jobs = new ArrayList<>();
        for (Path spec : Jobs.parts(source.resolve("src/main/joins"))) {
            jobs.add(new Job(spec.getFileName().toString().replace(".yaml", ""), Files.readString(spec)));
        }
        return jobs.stream()
                .filter(job -> !job.spec().contains("Has no savepoint"))
                .toList();
    }

    /** Runs these goals with this version of the plugin, and returns Maven's output. */
    String build(String plugin, String... goals) throws Exception {
        copy(source, home.resolve("project"));
        Files.createDirectories(home.resolve("project/flink-" + flink));
        Stream<String> versions = Stream.of("-Djoingen.version=" + plugin, "-Dflink.version=" + flink);
        return new Project(home.resolve("project"))
                .maven(Stream.concat(versions, Stream.of(goals)).toArray(String[]::new))
                .succeeded();
    }

    /** The public members of the generated classes, and of the support classes that are API. */
    List<String> members() throws IOException {
        Path classes = home.resolve("project/target/classes/released/joins");
        Pattern api = Pattern.compile(
                "([^/]*|support/(\\w+/)?(Bytes|Change|Late|JoinOptions|LookupTable|JobException|DataException)(\\$Session)?)\\.class");
        List<String> arguments = new ArrayList<>(List.of("-public"));
        try (Stream<Path> files = Files.walk(classes)) {
            files.filter(file -> api.matcher(classes.relativize(file).toString().replace('\\', '/'))
                            .matches())
                    .map(Path::toString)
                    .sorted()
                    .forEach(arguments::add);
        }
        StringWriter listing = new StringWriter();
        ToolProvider.findFirst("javap")
                .orElseThrow()
                .run(new PrintWriter(listing), new PrintWriter(listing), arguments.toArray(String[]::new));
        List<String> members = new ArrayList<>();
        String owner = null;
        for (String line : listing.toString()
                .replaceAll("\\b([a-z][a-z0-9]*\\.)+(?=[A-Z])(?<!support\\.)(?<!join\\.)(?<!lookup\\.)", "")
                .lines()
                .toList()) {
            if (line.endsWith("{")) {
                owner = line.startsWith("public") ? line.replaceFirst(".*?(class|interface) ([\\w.$]+).*", "$2") : null;
            } else if (owner != null
                    && line.startsWith("  public ")
                    && !line.matches(".* (toString|hashCode|equals)\\(.*")) {
                members.add(owner + ": " + line.substring("  public ".length()));
            }
        }
        return members;
    }

    /** Gives each run its rows, and runs them all in one JVM. */
    void run(List<Run> runs, Kafka kafka) throws Exception {
        String table = "jdbc:h2:" + home.resolve("labels");
        new Database(table, "", "")
                .execute("CREATE TABLE IF NOT EXISTS labels AS SELECT CAST(k AS BIGINT) k, label FROM CSVREAD('"
                        + source.resolve("data/table.csv") + "')");
        List<String> plan = new ArrayList<>();
        for (Run run : runs) {
            Path folder = Files.createDirectories(folder(run));
            List<String> line = new ArrayList<>(List.of(
                    folder.toString(),
                    run.isLast() ? "drain" : "stop",
                    Integer.toString(run.job().inputs().size()),
                    "released.joins." + JavaNames.upperCamel(run.job().name()) + "Job",
                    "--as-stream",
                    "--param=dir=" + folder,
                    "--param=servers=" + kafka.servers(),
                    "--param=t=" + run.topics(),
                    // Before the savepoint the database is away, so that the savepoint has rows that wait for it.
                    "--param=url=" + (run.isLast() ? table : table + "-away;IFEXISTS=TRUE"),
                    "--conf=restart-strategy.type=none",
                    "--conf=execution.checkpointing.interval=2min",
                    "--conf=execution.checkpointing.dir="
                            + folder.resolve("checkpoints").toUri(),
                    "--conf=state.storage.fs.memory-threshold=1mb"));
            line.addAll(run.flags());
            plan.add(String.join("\t", line));
            feed(run, kafka);
        }
        Path target = home.resolve("project/target");
        Program.start(
                        home,
                        Map.of(),
                        List.of(
                                Path.of(System.getProperty("java.home"), "bin", "java")
                                        .toString(),
                                "-XX:TieredStopAtLevel=1",
                                "-XX:ReservedCodeCacheSize=256m",
                                "-XX:+UseSerialGC",
                                "-Dfile.encoding=UTF-8",
                                "--add-opens=java.base/java.util=ALL-UNNAMED",
                                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                                "-cp",
                                target.resolve("classes")
                                        + File.pathSeparator
                                        + Files.readString(target.resolve("classpath")),
                                Path.of("src/test/java", JobHost.class.getName().replace('.', '/') + ".java")
                                        .toAbsolutePath()
                                        .toString(),
                                Files.write(home.resolve("plan"), plan).toString()))
                .succeeded();
    }

    private void feed(Run run, Kafka kafka) throws Exception {
        Files.copy(source.resolve("data/table.csv"), folder(run).resolve("table.csv"));
        for (String input : run.job().inputs()) {
            List<String> rows = new ArrayList<>();
            for (String part : run.parts()) {
                rows.addAll(
                        Files.readAllLines(source.resolve("data").resolve(part).resolve(input + ".jsonl")));
            }
            rows.add(JobHost.END);
            if (run.job().onKafka()) {
                kafka.topics(run.topics(), 1).send(input, rows.toArray(String[]::new));
            } else {
                Build.write(folder(run).resolve(input).resolve("rows.jsonl"), String.join("\n", rows));
            }
        }
    }

    Path folder(Run run) {
        return home.resolve(run.label()).resolve(run.job().name());
    }

    List<String> uids(Run run) throws IOException {
        return Files.readAllLines(folder(run).resolve("uids")).stream()
                .map(uid -> run.job().name() + ": " + uid)
                .toList();
    }

    /** The rows that a run has printed. It fails if the run has. */
    List<String> printed(Run run) throws IOException {
        Path failure = folder(run).resolve("failure");
        assertThat(Files.exists(failure) ? Files.readString(failure) : "")
                .as(run.job().name())
                .isEmpty();
        return Files.readAllLines(folder(run).resolve("printed")).stream()
                .filter(line -> !line.contains(JobHost.END))
                .toList();
    }

    /** The job's sorted result at the end of a run, given what it had printed before. A changelog is applied. */
    List<String> result(Run run, List<String> earlier, Kafka kafka) throws Exception {
        List<String> table = new ArrayList<>();
        for (String row : Stream.concat(earlier.stream(), printed(run).stream()).toList()) {
            String values = row.replaceFirst("\"_op\":\"..\",", "");
            assertThat(row.startsWith("{\"_op\":\"-") ? table.remove(values) : table.add(values))
                    .as("%s takes back a row that came out", row)
                    .isTrue();
        }
        if (run.job().onKafka()) {
            Kafka.Topics topics = kafka.topics(run.topics(), 1);
            table.addAll(
                    run.job().spec().contains("primary_key")
                            ? topics.table("rows").values()
                            : topics.values("rows"));
        }
        return table.stream().sorted().toList();
    }

    /** Packs the log of a broker that has been stopped. */
    void storeBroker(Path log) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(stored("kafka.zip"), Map.of("create", true))) {
            copy(log, zip.getPath("/"));
        }
    }

    /** The broker as the release's jobs left it, with their topics, offsets and transactions. */
    Kafka storedBroker() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(stored("kafka.zip"))) {
            copy(zip.getPath("/"), home.resolve("kafka/log"));
        }
        return new Kafka(home.resolve("kafka"));
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file).toString());
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }
}
