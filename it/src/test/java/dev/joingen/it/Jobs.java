package dev.joingen.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Runs compiled jobs, and reads what they write. */
final class Jobs {
    static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private Jobs() {}

    /** Runs the job to its end, with the folder as the parameter {@code dir}. Flink refuses an operator that has no UID. */
    static void run(String name, Path dir, String... flags) throws Exception {
        run(job(name), dir, flags);
    }

    private static Class<?> job(String name) {
        try {
            return Class.forName(Build.PACKAGE + "." + name + "Job");
        } catch (ClassNotFoundException e) {
            throw new AssertionError(name + " has not been compiled", e);
        }
    }

    private static void run(Class<?> job, Path dir, String... flags) throws Exception {
        List<String> arguments =
                new ArrayList<>(List.of("--param", "dir=" + dir, "--conf", "pipeline.auto-generate-uids=false"));
        arguments.addAll(List.of(flags));
        if (!arguments.contains("--parallelism")) {
            arguments.addAll(List.of("--parallelism", "1"));
        }
        try {
            job.getMethod("main", String[].class).invoke(null, (Object) arguments.toArray(String[]::new));
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Exception failure) {
                throw failure;
            }
            throw e;
        }
    }

    static Running start(String name, Path dir, String... flags) {
        return start(job(name), dir, flags);
    }

    static Running start(Class<?> job, Path dir, String... flags) {
        FutureTask<Void> task = new FutureTask<>(() -> {
            run(job, dir, flags);
            return null;
        });
        Thread thread = new Thread(task, job.getSimpleName());
        thread.setContextClassLoader(job.getClassLoader());
        thread.start();
        return new Running(task, thread);
    }

    static void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.call()) {
            assertThat(Instant.now()).as("waiting for %s", what).isBefore(deadline);
            Thread.sleep(50);
        }
    }

    /** A job that does not end by itself. Closing cancels it. */
    record Running(FutureTask<Void> task, Thread thread) implements AutoCloseable {
        void await(String what, Callable<Boolean> condition) throws Exception {
            Jobs.await(what, () -> {
                boolean ended = task.isDone();
                if (ended) {
                    task.get();
                }
                boolean met = condition.call();
                assertThat(met || !ended).as("the job ended before %s", what).isTrue();
                return met;
            });
        }

        @Override
        public void close() {
            thread.interrupt();
            try {
                thread.join(PATIENCE.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The committed part files of a sink. */
    static List<Path> parts(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> !file.getFileName().toString().startsWith("."))
                    .sorted()
                    .toList();
        }
    }

    static List<String> lines(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path part : parts(folder)) {
            lines.addAll(Files.readAllLines(part));
        }
        return lines;
    }

    static List<JsonNode> rows(Path folder) throws IOException {
        List<JsonNode> rows = new ArrayList<>();
        for (String line : lines(folder)) {
            rows.add(JSON.readTree(line));
        }
        return rows;
    }

    /** What the work prints on standard error. */
    static String standardError(org.junit.jupiter.api.function.Executable work) throws Throwable {
        return standardError(new ByteArrayOutputStream(), work);
    }

    /** The same, for work that reads it meanwhile. */
    static String standardError(ByteArrayOutputStream printed, org.junit.jupiter.api.function.Executable work)
            throws Throwable {
        PrintStream before = System.err;
        System.setErr(new PrintStream(printed, true, UTF_8));
        try {
            work.execute();
        } finally {
            System.setErr(before);
        }
        return printed.toString(UTF_8);
    }
}
