package dev.joingen.it.goal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Seeds;
import dev.joingen.sqlimport.SqlImporter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An imported script gives the rows that Flink SQL gives. */
class ImportPropertyTest {
    private static final int QUICK = 3;

    @TempDir
    Path dir;

    static IntStream someSeeds() {
        return Seeds.of(QUICK);
    }

    static IntStream seedsOfEveryShape() {
        return IntStream.range(100, 100 + RandomScript.shapes() * Integer.getInteger("joingen.seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("someSeeds")
    void aScriptGivesFlinksRows(int seed) throws Exception {
        RandomScript random = new RandomScript(seed);
        for (String table : RandomScript.TABLES) {
            Files.write(dir.resolve(table + ".jsonl"), random.rows(table));
        }
        String script = "SET 'table.local-time-zone' = 'UTC';\n"
                + String.join(";\n", RandomScript.declarations("${dir}")) + """
                ;
                CREATE TABLE results (x BIGINT, y BIGINT, z BIGINT) WITH ('connector' = 'filesystem', 'path' = '${dir}/rows', 'format' = 'json');
                INSERT INTO results
                """ + random.query();
        Diagnostics diagnostics = new Diagnostics();
        String spec = new SqlImporter().specOf(new SourceFile("random.sql", script), diagnostics);
        assertThat(diagnostics.all().stream().map(Diagnostic::render))
                .as(random.query())
                .isEmpty();

        Build.compile(Map.of("Imported" + seed, spec));
        Jobs.run("Imported" + seed, dir);
        List<String> rows = new ArrayList<>();
        for (JsonNode row : Jobs.rows(dir.resolve("rows"))) {
            apply(
                    rows,
                    !row.path("_op").asText().startsWith("-"),
                    Stream.of("x", "y", "z").map(column -> row.get(column).asText()));
        }
        assertThat(rows)
                .as("%s\n%s", random.query(), spec)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(byFlink(random));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("seedsOfEveryShape")
    void soDoesEveryShapeOfQuery(int seed) throws Exception {
        aScriptGivesFlinksRows(seed);
    }

    private List<String> byFlink(RandomScript random) throws Exception {
        StreamTableEnvironment flink =
                StreamTableEnvironment.create(StreamExecutionEnvironment.createLocalEnvironment(1));
        flink.getConfig().set("table.local-time-zone", "UTC");
        RandomScript.declarations(dir.toString()).forEach(flink::executeSql);
        List<String> rows = new ArrayList<>();

        flink.toChangelogStream(flink.sqlQuery(random.query()), Schema.derived(), ChangelogMode.all())
                .executeAndCollect()
                .forEachRemaining(row -> apply(
                        rows,
                        !row.getKind().shortString().startsWith("-"),
                        IntStream.range(0, row.getArity()).mapToObj(i -> String.valueOf(row.getField(i)))));
        return rows;
    }

    private static void apply(List<String> rows, boolean adds, Stream<String> values) {
        String row = values.collect(joining(","));
        assertThat(adds ? rows.add(row) : rows.remove(row))
                .as("%s is there to be taken back", row)
                .isTrue();
    }
}
