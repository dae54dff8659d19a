package dev.joingen.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** A MariaDB server of the test's own, which speaks MySQL's protocol and dialect. */
final class MariaDb implements AutoCloseable {
    private final int port = Ports.free();
    private final Process server;

    /** Skips the test where MariaDB is not installed. */
    MariaDb(Path home) throws IOException, InterruptedException {
        Optional<Path> binary = Stream.concat(
                        Stream.of("/usr/sbin"), Stream.of(System.getenv("PATH").split(File.pathSeparator, -1)))
                .map(folder -> Path.of(folder, "mariadbd"))
                .filter(Files::isExecutable)
                .findFirst();
        Assumptions.assumeTrue(binary.isPresent(), "MariaDB is not installed, so MySQL's dialect is not tested");
        Files.createDirectories(home.resolve("data/shop"));
        server = new ProcessBuilder(
                        binary.get().toString(),
                        "--no-defaults",
                        "--datadir=" + home.resolve("data"),
                        "--socket=" + home.resolve("socket"),
                        "--user=" + System.getProperty("user.name"),
                        "--bind-address=127.0.0.1",
                        "--port=" + port,
                        "--skip-grant-tables",
                        "--character-set-server=utf8mb4",
                        "--innodb-log-file-size=8M")
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("log").toFile())
                .start();
        while (!Files.readString(home.resolve("log")).contains("ready for connections")) {
            assertThat(server.isAlive())
                    .as(Files.readString(home.resolve("log")))
                    .isTrue();
            Thread.sleep(50);
        }
    }

    Database database() {
        return new Database("jdbc:mysql://127.0.0.1:" + port + "/shop?allowMultiQueries=true", "root", "");
    }

    @Override
    public void close() {
        server.destroyForcibly().onExit().join();
    }
}
