package dev.joingen.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.util.ExceptionUtils;

/**
 * Runs a project's jobs one after another, in a JVM that has the project's own version of Flink. Java starts it from this
 * source file, so it uses no other class of the tests.
 *
 * <p>Each line of the plan has, between tabs: a folder for the results, {@code drain} or {@code stop}, the number of
 * {@link #END} marks to wait for, the job's class, and its flags.
 */
@SuppressWarnings("try")
public final class JobHost extends StreamExecutionEnvironment {
    /** The last record of every input. The job rejects it and prints that, which shows that all rows have been read. */
    static final String END = "the end";

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path results;
    private final CompletableFuture<JobClient> submitted;

    private JobHost(Configuration options, Path results, CompletableFuture<JobClient> submitted) {
        super(new Configuration(options).set(DeploymentOptions.TARGET, "local").set(DeploymentOptions.ATTACHED, true));
        this.results = results;
        this.submitted = submitted;
    }

    public static void main(String[] args) throws IOException {
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            List<String> words = List.of(line.split("\t", -1));
            Path results = Files.createDirectories(Path.of(words.get(0)));
            try (PrintStream printed =
                    new PrintStream(results.resolve("printed").toFile(), UTF_8)) {
                System.setOut(printed);
                run(
                        results,
                        words.get(1).equals("drain"),
                        Integer.parseInt(words.get(2)),
                        words.get(3),
                        words.subList(4, words.size()));
            } catch (Exception e) {
                Files.writeString(results.resolve("failure"), ExceptionUtils.stringifyException(e));
            }
        }
        System.exit(0);
    }

    private static void run(Path results, boolean drain, int ends, String job, List<String> flags) throws Exception {
        CompletableFuture<JobClient> submitted = new CompletableFuture<>();
        initializeContextEnvironment(options -> new JobHost(options, results, submitted));
        FutureTask<Object> main = new FutureTask<>(
                () -> Class.forName(job).getMethod("main", String[].class).invoke(null, (Object)
                        flags.toArray(String[]::new)));
        Thread thread = new Thread(main);
        thread.start();
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!main.isDone()) {
            if (Instant.now().isAfter(deadline)) {
                thread.interrupt();
                throw new TimeoutException(job + " did not read its inputs and stop");
            }
            if (submitted.isDone() && printedEnds(results) == ends) {
                tryToStop(submitted.get(), drain, results.resolve("savepoint"));
            }
            Thread.sleep(50);
        }
        main.get();
    }

    private static long printedEnds(Path results) throws IOException {
        return new String(Files.readAllBytes(results.resolve("printed")), UTF_8)
                .lines()
                .filter(line -> line.contains(END))
                .count();
    }

    private static void tryToStop(JobClient job, boolean drain, Path savepoint) throws InterruptedException {
        try {
            job.stopWithSavepoint(drain, savepoint.toUri().toString(), SavepointFormatType.CANONICAL)
                    .get();
        } catch (ExecutionException | IllegalStateException e) {
            // A task is still starting, or the job has ended. If it has failed, its main says why.
        }
    }

    @Override
    public JobClient executeAsync(StreamGraph graph) throws Exception {
        Files.write(
                results.resolve("uids"),
                graph.getStreamNodes().stream()
                        .map(StreamNode::getTransformationUID)
                        .filter(Objects::nonNull)
                        .sorted()
                        .toList());
        JobClient client = super.executeAsync(graph);
        submitted.complete(client);
        return client;
    }
}
