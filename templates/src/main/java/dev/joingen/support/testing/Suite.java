package dev.joingen.support.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.DataException;
import dev.joingen.support.flink.Loopback;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.util.ExceptionUtils;

/** A spec's tests. */
public record Suite(String name, TestedJoin subject, List<Script> tests) {

    /**
     * Runs the tests of the named classes, which supply suites, and writes how each ended into the file that is named first: the
     * suite, the test, its nanoseconds, {@code passed}, {@code failure} or {@code error}, and a message.
     */
    public static void main(String[] args) throws Exception {
        Configuration options = Configuration.fromMap(Map.of(
                "parallelism.default", "1",
                "pipeline.generic-types", "false",
                "restart-strategy.type", "none",
                "execution.checkpointing.interval", "1d",
                "execution.checkpointing.checkpoints-after-tasks-finish", "false",
                "rest.bind-port", "0",
                "taskmanager.memory.network.min", "16mb",
                "taskmanager.memory.network.max", "16mb"));
        Loopback.OPTIONS.forEach(option -> options.set(option, Loopback.ADDRESS));
        MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(options)
                .setNumSlotsPerTaskManager(2)
                .build());
        try (DataOutputStream report = new DataOutputStream(Files.newOutputStream(java.nio.file.Path.of(args[0])))) {
            cluster.start();
            for (String name : List.of(args).subList(1, args.length)) {
                Suite suite = (Suite) Class.forName(name)
                        .asSubclass(Supplier.class)
                        .getConstructor()
                        .newInstance()
                        .get();
                for (Script test : suite.tests()) {
                    suite.run(test, cluster, options, report);
                }
            }
        } finally {
            cluster.closeAsync().join();
        }
    }

    private void run(Script test, MiniCluster cluster, Configuration options, DataOutputStream report)
            throws IOException {
        long started = System.nanoTime();
        String kind = "failure";
        String message;
        try {
            message = new TestPlayer(subject, test, cluster, options).failure();
        } catch (Exception e) {
            kind = "error";
            message = test.place + ": the job failed: "
                    + ExceptionUtils.findThrowableSerializedAware(
                                    e, DataException.class, getClass().getClassLoader())
                            .map(Throwable::getMessage)
                            .orElseGet(() -> ExceptionUtils.stringifyException(e));
        }
        for (String text : List.of(
                name,
                test.name,
                Long.toString(System.nanoTime() - started),
                message == null ? "passed" : kind,
                message == null ? "" : message)) {
            byte[] bytes = text.getBytes(UTF_8);
            report.writeInt(bytes.length);
            report.write(bytes);
        }
    }
}
