package dev.joingen.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** A PostgreSQL server of the test's own, on a free local port. */
final class Postgres implements AutoCloseable {
    static final String USER = "tester";
    static final String PASSWORD = "open-sesame-42";

    private final Path binaries;
    private final Path home;
    private final int port;

    /** Skips the test where PostgreSQL is not installed. */
    Postgres(Path home) throws IOException, InterruptedException {
        Optional<Path> found = binaries();
        Assumptions.assumeTrue(found.isPresent(), "PostgreSQL is not installed, so JDBC is not tested");
        this.binaries = found.get();
        this.home = home;
        port = Ports.free();
        Files.writeString(home.resolve("password"), PASSWORD);
        if (isRoot()) {
            Files.setOwner(
                    home, home.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
        }
        run(
                "initdb",
                "-D",
                "data",
                "-U",
                USER,
                "--pwfile=password",
                "-A",
                "scram-sha-256",
                "-E",
                "UTF8",
                "--no-locale",
                "--no-sync");
        start();
    }

    private static Optional<Path> binaries() throws IOException {
        Stream<Path> debians =
                Jobs.parts(Path.of("/usr/lib/postgresql")).stream().map(version -> version.resolve("bin"));
        return Stream.concat(
                        debians,
                        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                                .map(Path::of))
                .filter(folder -> Files.isExecutable(folder.resolve("initdb")))
                .findFirst();
    }

    /** The server refuses to run as root. */
    private static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    Database database() {
        return new Database(url(), USER, PASSWORD);
    }

    void start() throws IOException, InterruptedException {
        run("pg_ctl", "-D", "data", "-l", "log", "-w", "-o", "-h 127.0.0.1 -p " + port + " -k '' -F", "start");
    }

    void stop() throws IOException, InterruptedException {
        run("pg_ctl", "-D", "data", "-w", "-m", "fast", "stop");
    }

    private void run(String program, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                isRoot() ? List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups") : List.of());
        command.add(binaries.resolve(program).toString());
        command.addAll(List.of(arguments));
        Path output = home.resolve("output");
        Process process = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        assertThat(process.waitFor()).as(Files.readString(output)).isZero();
    }

    @Override
    public void close() throws IOException {
        try {
            stop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
