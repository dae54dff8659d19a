package dev.joingen.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.flink.util.FileUtils;

/** What a hundred specs add to the starter project's {@code generate-sources}, and whether a second build compiles anything. */
final class BuildTime {
    private static final int SPECS = 100;

    private BuildTime() {}

    static void run(Path folder) throws IOException, InterruptedException {
        FileUtils.deleteDirectory(folder.toFile());
        maven(Path.of("pom.xml"), "joingen:init", "-Ddir=" + folder.toAbsolutePath());
        Path pom = folder.resolve("pom.xml");
        Path joins = folder.resolve("src/main/joins");
        FileUtils.cleanDirectory(joins.toFile());
        double empty = secondsToGenerate(pom);
        List<Scenario> scenarios = Stream.of(Scenario.values())
                .filter(scenario ->
                        scenario != Scenario.LOOKUP_JDBC && !scenario.isKafka() && !scenario.hasNexmarksEvents())
                .toList();
        for (int i = 0; i < SPECS; i++) {
            String spec = Files.readString(Path.of("src/main/joins", scenarios.get(i % scenarios.size()) + ".yaml"));
            Files.writeString(
                    joins.resolve("join" + i + ".yaml"),
                    spec.replace("    fields:", "    source: {file: rows.csv}\n    fields:"));
        }
        double full = secondsToGenerate(pom);
        maven(pom, "compile");
        boolean recompiles = !maven(pom, "compile").contains("Nothing to compile");
        System.out.printf(
                Locale.ROOT,
                "An empty project generates in %.1f s, and %d specs add %.1f s. A second build compiles %s.%n",
                empty,
                SPECS,
                full - empty,
                recompiles ? "again" : "nothing");
    }

    /** The median of three clean builds. */
    private static double secondsToGenerate(Path pom) throws IOException, InterruptedException {
        double[] seconds = new double[3];
        for (int i = 0; i < seconds.length; i++) {
            FileUtils.deleteDirectory(pom.resolveSibling("target").toFile());
            long started = System.nanoTime();
            maven(pom, "generate-sources");
            seconds[i] = (System.nanoTime() - started) / 1e9;
        }
        Arrays.sort(seconds);
        return seconds[1];
    }

    private static String maven(Path pom, String... arguments) throws IOException, InterruptedException {
        List<String> command = Stream.concat(Stream.of("mvn", "-B", "-ntp", "-f", pom.toString()), Stream.of(arguments))
                .toList();
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command + " failed:\n" + printed);
        }
        return printed;
    }
}
