package dev.joingen.it.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.AllTypes;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Database;
import dev.joingen.it.fixture.Jobs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a team brings along from Flink SQL: its own functions, and the current time in a table of upserts. */
public class OwnFunctionsTest {
    @TempDir
    Path dir;

    /** Gives nothing unless it has been opened. */
    public static final class Label extends ScalarFunction {
        private static final long serialVersionUID = 1L;
        private String prefix = "";

        @Override
        public void open(FunctionContext context) {
            prefix = "#";
        }

        public String eval(Integer id) throws IOException {
            if (id == 2) {
                throw new IOException("there is no label 2");
            }
            return prefix + id;
        }

        public LocalDateTime eval(LocalDateTime time, int days) {
            return time.plusDays(days);
        }
    }

    @Test
    void aScalarFunctionIsOpenedAndCalledByItsOverloads() throws Exception {
        Build.compile(Map.of(
                "OwnScalar", """
                functions: {label: %s}
                inputs: {rows: {fields: {id: int, at: datetime}, source: %s}}
                output: {from: rows, select: [label(id) AS label, 'label(at, id) AS later'], sink: %s}
                rejects: {file: '${dir}/rejects'}
                """.formatted(Label.class.getCanonicalName(), AllTypes.FROM_JSON, AllTypes.TO_JSON)));
        AllTypes.write(dir, List.of("{\"id\":1,\"at\":\"2026-01-31 10:00\"}", "{\"id\":2}"));
        Jobs.run("OwnScalar", dir);
        assertThat(Jobs.lines(dir.resolve("rows")))
                .containsExactly("{\"label\":\"#1\",\"later\":\"2026-02-01T10:00:00\"}");
        assertThat(Jobs.lines(dir.resolve("rejects")))
                .singleElement()
                .asString()
                .contains("there is no label 2");
    }

    @Test
    void theCurrentTimeOfAnUpsertIsThatOfItsWriting() throws Exception {
        Database database = new Database("jdbc:h2:" + dir.resolve("db"), "sa", "");
        database.execute("CREATE TABLE counts (k int PRIMARY KEY, n bigint, written timestamp with time zone)");
        Build.compile(Map.of("OwnWritten", """
                inputs: {rows: {fields: {k: int}, source: %s}}
                output:
                  from: rows
                  group: {by: [k], ttl: forever}
                  select: [k, COUNT(*) AS n, CURRENT_TIMESTAMP AS written]
                  sink: {jdbc: '${url}', table: counts, user: '${user}', password: '${password}'}
                """.formatted(AllTypes.FROM_JSON)));
        AllTypes.write(dir, List.of("{\"k\":1}", "{\"k\":1}", "{\"k\":2}"));
        Instant before = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Jobs.run("OwnWritten", dir, database.flags());
        assertThat(database.query("SELECT k, n FROM counts WHERE written BETWEEN TIMESTAMP WITH TIME ZONE '" + before
                        + "' AND CURRENT_TIMESTAMP"))
                .containsExactlyInAnyOrder("1,2", "2,1");
    }
}
