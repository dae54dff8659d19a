package dev.joingen.it.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.RandomJoin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finite files beside an endless stream: as a lookup's table, and as a temporal join's versions. */
class TableFileTest {
    private static final String SPEC = """
            inputs:
              orders:
                fields: {id: int, t: {type: timestamp, format: epoch-seconds}}
                time: {field: t}
                source: {file: '${dir}/orders', watch: 50ms}
              prices:
                fields: {id: int, price: int, t: {type: timestamp, format: epoch-seconds}}
                time: {field: t}
                source: {file: '${dir}/prices.csv'}
            join: {type: left, left: orders, right: prices, keys: [id], %s}
            output: {select: [orders.id, price], sink: {file: '${dir}/rows'}}
            late: {file: '${dir}/late'}
            job: {checkpoints: {every: 200ms, dir: '${dir}/checkpoints'}}
            """;

    @TempDir
    Path dir;

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(Map.of(
                "RefreshedFile",
                SPEC.formatted("lookup: {refresh: 1ms}"),
                "VersionsFile",
                SPEC.formatted("temporal: {}")));
    }

    private void put(String file, String text) throws IOException {
        Files.createDirectories(dir.resolve("orders"));
        Files.move(Files.writeString(dir.resolve("draft"), text), dir.resolve(file), StandardCopyOption.ATOMIC_MOVE);
    }

    private List<String> rows() throws IOException {
        return Jobs.rows(dir.resolve("rows")).stream().map(RandomJoin::shown).toList();
    }

    @Test
    void aLookupSeesTheFileAsItIsAfterARefresh() throws Exception {
        put("prices.csv", "id,price,t\n1,10,0");
        put("orders/1.csv", "id,t\n1,0");
        try (Jobs.Running job = Jobs.start("RefreshedFile", dir)) {
            job.await("the first row", () -> rows().size() == 1);
            put("prices.csv", "id,price,t\n1,20,0");
            put("orders/2.csv", "id,t\n1,0");
            job.await("the second row", () -> rows().size() == 2);
        }
        assertThat(rows()).containsExactlyInAnyOrder("1,10", "1,20");
    }

    @Test
    void versionsInAnyOrderAreReadWholeBeforeARowIsAnswered() throws Exception {
        put("prices.csv", "id,price,t\n1,30,300\n1,10,100\n1,20,200");
        put("orders/1.csv", "id,t\n1,150\n1,250\n1,999");
        try (Jobs.Running job = Jobs.start("VersionsFile", dir)) {
            job.await("the rows that time has passed", () -> rows().size() == 2);
        }
        assertThat(rows()).containsExactlyInAnyOrder("1,10", "1,20");
        assertThat(Jobs.lines(dir.resolve("late"))).isEmpty();
    }
}
