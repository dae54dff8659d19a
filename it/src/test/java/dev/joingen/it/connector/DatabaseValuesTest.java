package dev.joingen.it.connector;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.it.fixture.AllTypes;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Database;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.MariaDb;
import dev.joingen.it.fixture.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values that a database or its driver treats in a way of its own come through as SQL has them. */
class DatabaseValuesTest {
    private static final String LOGIN = "jdbc: '${url}', user: '${user}', password: '${password}'";
    private static final String LOOKUP = """
            inputs:
              l: {fields: {k: string}, source: {file: '${dir}/l.csv'}}
              r: {fields: {k: {type: string, from: %s}, %s}, source: {%s, table: '${table:things}'}}
            join: {left: l, right: r, keys: [k], lookup: {%s}, strategy: %s}
            output: {select: [r.*], sink: {file: '${dir}/rows'}}
            """;

    private static Postgres postgres;
    private static MariaDb mariaDb;

    @TempDir
    Path dir;

    @BeforeAll
    static void start(@TempDir Path postgresHome, @TempDir Path mariaDbHome) throws Exception {
        postgres = new Postgres(postgresHome);
        mariaDb = new MariaDb(mariaDbHome);
        postgres.database().execute("""
                CREATE TYPE mood AS ENUM ('calm', 'glad');
                CREATE TABLE things (n int, code char(5), id uuid, mood mood, until date, times timestamptz[], at time);
                INSERT INTO things VALUES
                  (1, 'AB', '123e4567-e89b-12d3-a456-426614174000', 'glad', '1500-01-01', '{2026-01-01 10:00+02,NULL}', '10:00:00.25'),
                  (2, 'CDEFG', NULL, NULL, 'infinity', NULL, NULL);
                CREATE VIEW broken AS SELECT 1 / (n - 1) AS n, mood FROM things""");
        mariaDb.database().execute("""
                SET GLOBAL time_zone = '+02:00';
                CREATE TABLE things (code varchar(5) CHARACTER SET latin1, level tinyint(1), flag tinyint(1), born year, stamp timestamp(3) NULL, wall datetime);
                SET time_zone = '+00:00';
                INSERT INTO things VALUES ('AB', 2, 2, 1999, '2026-01-01 10:00:00.123', '2026-01-01 10:00');
                CREATE TABLE users (id int PRIMARY KEY, email varchar(20) UNIQUE, seen timestamp(3) NULL)""");
        Build.compile(Map.of(
                "CharAsked", lookup("code", "n: int", "", "native"),
                "CharSql", lookup("code", "n: int", "", "sql"),
                "CharPreloaded", lookup("code", "n: int", "preload: true", "native"),
                "ByUuid", lookup("id", "n: int", "", "native"),
                "ByEnum", lookup("mood", "n: int", "", "native"),
                "PostgresTimes",
                        lookup(
                                "code",
                                "until: date, shown: {type: string, from: until}, times: array<timestamp>, at: string",
                                "",
                                "native"),
                "MysqlNumbers",
                        lookup(
                                "code",
                                "level: int, flag: boolean, born: int, stamp: timestamp, wall: timestamp",
                                "",
                                "native"),
                "MysqlUsers",
                        AllTypes.spec(
                                        "id: int, email: string, seen: timestamp",
                                        AllTypes.FROM_JSON,
                                        "{" + LOGIN + ", table: users, batch: {rows: 50}}")
                                .replace("output: {", "output: {primary_key: [id], ")));
    }

    private static String lookup(String key, String fields, String options, String strategy) {
        return LOOKUP.formatted(key, fields, LOGIN, options, strategy);
    }

    @AfterAll
    static void stop() throws IOException {
        if (mariaDb != null) {
            mariaDb.close();
        }
        if (postgres != null) {
            postgres.close();
        }
    }

    private List<String> found(String job, Database database, String keys, String... flags) throws Exception {
        Files.writeString(dir.resolve("l.csv"), "k\n" + keys.replace('|', '\n'));
        Jobs.run(job, dir, database.flags(flags));
        return Jobs.lines(dir.resolve("rows")).stream()
                .map(row -> row.replace('"', '\''))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"CharAsked", "CharSql", "CharPreloaded"})
    void aCharIsFoundWithOrWithoutItsPadding(String job) throws Exception {
        assertThat(found(job, postgres.database(), "AB|AB   |CDEFG|A"))
                .containsExactlyInAnyOrder("{'k':'AB','n':1}", "{'k':'AB   ','n':1}", "{'k':'CDEFG','n':2}");
    }

    @ParameterizedTest
    @CsvSource({"ByUuid, 123e4567-e89b-12d3-a456-426614174000", "ByEnum, glad"})
    void aKeyThatIsNoValueOfItsColumnJustHasNoRow(String job, String key) throws Exception {
        assertThat(found(job, postgres.database(), "guest|" + key + "|visitor"))
                .containsExactly("{'k':'" + key + "','n':1}");
    }

    @Test
    void aFailureWithinAViewIsNotTakenForAMissingRow() {
        assertThatThrownBy(() -> found("ByEnum", postgres.database(), "guest|glad", "--param", "table=broken"))
                .hasMessageContaining("division by zero");
    }

    @Test
    void timesKeepTheirDayTheirZoneAndTheirFraction() throws Exception {
        assertThat(found("PostgresTimes", postgres.database(), "AB"))
                .containsExactly(
                        "{'k':'AB','until':'1500-01-01','shown':'1500-01-01','times':['2026-01-01T08:00:00Z',null],'at':'10:00:00.25'}");
    }

    @Test
    void infinityIsNoDate() {
        assertThatThrownBy(() -> found("PostgresTimes", postgres.database(), "CDEFG"))
                .hasMessageContaining("until: 'infinity' is not a date");
    }

    @Test
    void mysqlsSmallNumbersAreNumbersAndItsTimestampIsAnInstant() throws Exception {
        assertThat(found("MysqlNumbers", mariaDb.database(), "AB|字"))
                .containsExactly(
                        "{'k':'AB','level':2,'flag':true,'born':1999,'stamp':'2026-01-01T10:00:00.123Z','wall':'2026-01-01T10:00:00Z'}");
    }

    private void upsertUsers(Stream<String> rows, String... flags) throws Exception {
        mariaDb.database().execute("DELETE FROM users; INSERT INTO users (id, email) VALUES (1, 'a@x')");
        AllTypes.write(dir, rows.map(row -> row.replace('\'', '"')).toList());
        Jobs.run("MysqlUsers", dir, mariaDb.database().flags(flags));
    }

    @Test
    void anUpsertOverwritesNoRowOfAnotherKey() throws Exception {
        assertThatThrownBy(() -> upsertUsers(Stream.of("{'id':2,'email':'a@x'}")))
                .hasMessageContainingAll("Duplicate entry 'a@x'", "id=2");
        assertThat(mariaDb.database().query("SELECT id, email FROM users")).containsExactly("1,a@x");
    }

    @Test
    void aUniqueValueCanPassToAnotherRow() throws Exception {
        upsertUsers(Stream.of(
                "{'id':2,'email':'c@x'}",
                "{'id':1,'email':'b@x'}",
                "{'id':2,'email':'a@x','seen':'2026-01-01T10:00:00Z'}"));
        assertThat(mariaDb.database().query("SELECT id, email, UNIX_TIMESTAMP(seen) FROM users"))
                .containsExactlyInAnyOrder("1,b@x,null", "2,a@x,1767261600.000");
    }

    @Test
    void severalSubtasksUpsertIntoSuchATable() throws Exception {
        upsertUsers(
                IntStream.range(0, 3_000).mapToObj(n -> "{'id':%d,'email':'%d@x'}".formatted(n % 1_000, n)),
                "--parallelism",
                "3");
        assertThat(mariaDb.database().query("SELECT count(*), count(DISTINCT id) FROM users WHERE email <> 'a@x'"))
                .containsExactly("1000,1000");
    }
}
