package com.acme;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.acme.joins.StockJob;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StockTest {
    @Test
    void theOwnTableIsAskedAgainForWhatItLacks(@TempDir Path dir) throws Exception {
        Files.write(dir.resolve("requests.jsonl"), List.of("{\"sku\":1}", "{\"sku\":3}", "{\"sku\":4}"));

        StockJob.main(new String[] {"--param", "dir=" + dir, "--param", "aisle=B", "--parallelism", "1"});

        try (Stream<Path> parts = Files.list(dir.resolve("rows"))) {
            assertEquals(
                    Set.of(
                            "{\"sku\":1,\"shelf\":\"B1\"}",
                            "{\"sku\":3,\"shelf\":\"B3\"}",
                            "{\"sku\":4,\"shelf\":null}"),
                    Set.copyOf(Files.readAllLines(parts.findFirst().orElseThrow())));
        }
    }
}
