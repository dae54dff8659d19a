package dev.joingen.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A process of the test's own, with all that it prints in a file. Closing kills it. */
record Program(Process process, Path log) implements AutoCloseable {
    static Program start(Path folder, Map<String, String> environment, List<String> command) throws IOException {
        Path log = Files.createTempFile(folder, "program-", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        return new Program(builder.start(), log);
    }

    /** Waits for its end. */
    String output() throws IOException, InterruptedException {
        boolean ended = process.waitFor(10, TimeUnit.MINUTES);
        close();
        assertThat(ended)
                .as("the end of a program that printed %s", Files.readString(log))
                .isTrue();
        return Files.readString(log);
    }

    @SuppressWarnings("CanIgnoreReturnValueSuggester")
    String succeeded() throws IOException, InterruptedException {
        String output = output();
        assertThat(process.exitValue()).as(output).isZero();
        return output;
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
