package dev.joingen.it.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.AllTypes;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PartitionsTest {
    @Test
    void eachRowGoesToTheFoldersOfItsEscapedValues(@TempDir Path dir) throws Exception {
        Build.compile(Map.of(
                "Partitioned",
                AllTypes.spec(
                        "id: int, day: date, shop: string",
                        AllTypes.FROM_JSON,
                        "{file: '${dir}/rows.csv', partition_by: [day, shop]}")));
        AllTypes.write(
                dir,
                List.of(
                        "{\"id\":1,\"day\":\"2026-01-01\",\"shop\":\"../a b/100%\"}",
                        "{\"id\":2,\"shop\":\"\"}",
                        "{\"id\":3,\"day\":\"2026-01-01\",\"shop\":\"x\"}",
                        "{\"id\":4,\"day\":\"2026-01-01\",\"shop\":\"x\"}"));
        Jobs.run("Partitioned", dir);
        Path rows = dir.resolve("rows.csv");
        assertThat(Jobs.parts(rows)).hasSize(2);
        assertThat(Jobs.lines(rows.resolve("day=2026-01-01/shop=x")))
                .containsExactly("id,day,shop", "3,2026-01-01,x", "4,2026-01-01,x");
        assertThat(Jobs.lines(rows.resolve("day=2026-01-01/shop=..%2Fa b%2F100%25")))
                .endsWith("1,2026-01-01,../a b/100%");
        assertThat(Jobs.lines(rows.resolve("day=__HIVE_DEFAULT_PARTITION__/shop=__HIVE_DEFAULT_PARTITION__")))
                .hasSize(2);
    }
}
