package dev.joingen.it.join;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.Postgres;
import dev.joingen.it.fixture.RandomJoin;
import dev.joingen.model.JavaNames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Lookups in a real PostgreSQL, on both strategies. */
class LookupTest {
    private static final List<String> STRATEGIES = List.of("native", "sql");
    private static final String SPEC = """
            inputs:
              visits:
                fields: {id: long, shop: string}
                source: {file: '${dir}/visits'%s}
              users:
                fields:
                  id: int not null
                  shop: string
                  name: {type: string, from: Full Name}
                  credit: decimal(6,2)
                  joined: timestamp
                  seen: timestamp
                  tags: array<string>
                filter: name IS DISTINCT FROM 'hidden'
                source: {jdbc: '${db}', table: '${table:public.users}', user: tester, password: '${password}', zone: Europe/Paris}
            join: {type: left, left: visits, right: users, keys: %s, condition: credit >= 0, lookup: {%s}, strategy: %s}
            output:
              select: [visits.id, %s]
              sink: {file: '${dir}/rows'}
            job: {checkpoints: {every: 200ms, dir: '${dir}/checkpoints'}, config: {restart-strategy.type: none}}
            """;

    private static final String BETWEEN = """
            inputs:
              visits: &visits
                fields: {id: long, t: {type: timestamp, from: shop, format: epoch-seconds}}
                time: {field: t}
                source: {file: '${dir}/visits', watch: 50ms}
              users:
                fields: {id: int, credit: int}
                source: {jdbc: '${db}', table: users, user: tester, password: '${password}'}
              again: *visits
            join:
              - {left: visits, right: users, keys: [id], lookup: {}, strategy: %s}
              - {right: again, keys: {visits.id: id}, window: {type: tumbling, size: 10s}}
            output: {select: [users.id, credit], sink: {file: '${dir}/rows'}}
            late: drop
            job: {checkpoints: {every: 200ms, dir: '${dir}/checkpoints'}, config: {restart-strategy.type: none}}
            """;

    private static Postgres database;

    @TempDir
    Path dir;

    @BeforeAll
    static void start(@TempDir Path home) throws Exception {
        database = new Postgres(home);
        database.database().execute("""
                CREATE TABLE users (id int, shop text, "Full Name" text, credit numeric, joined timestamptz, seen timestamp, tags text[]);
                INSERT INTO users VALUES (1, 'a''; --', 'Ada', 1.5, '2026-01-01 10:00+00', '2026-01-01 10:00', '{x,NULL}'),
                  (2, 'b', 'Ben', 0, NULL, NULL, NULL), (2, 'b', 'Bea', 0, NULL, NULL, NULL),
                  (3, 'b', 'hidden', 0, NULL, NULL, NULL), (4, 'b', 'Dan', -1, NULL, NULL, NULL);
                INSERT INTO users (id, "Full Name", credit) SELECT n, 'user ' || n, 0 FROM generate_series(100, 2099) n""");
        Map<String, String> specs = new HashMap<>();
        for (String strategy : STRATEGIES) {
            String name = JavaNames.upperCamel(strategy);
            String all = "name, credit, joined, seen, 'tags[1] AS tag'";
            specs.put(
                    "Lookup" + name,
                    SPEC.formatted("", "[id, shop]", "retry: {attempts: 2, pause: 10ms}", strategy, all));
            specs.put("Between" + name, BETWEEN.formatted(strategy));
            specs.put(
                    "Patient" + name,
                    SPEC.formatted(", watch: 50ms", "[id]", "retry: {attempts: 1000, pause: 50ms}", strategy, "name"));
        }
        specs.put(
                "Refreshed", SPEC.formatted(", watch: 50ms", "[id]", "preload: true, refresh: 1ms", "native", "name"));
        Build.compile(specs);
    }

    @AfterAll
    static void stop() throws IOException {
        if (database != null) {
            database.close();
        }
    }

    static Stream<String> strategies() {
        return STRATEGIES.stream().map(JavaNames::upperCamel);
    }

    private static String[] flags(String... more) {
        return Stream.concat(
                        Stream.of("--param", "db=" + database.url(), "--param", "password=" + Postgres.PASSWORD),
                        Stream.of(more))
                .toArray(String[]::new);
    }

    private void visit(String file, Stream<String> rows) throws IOException {
        Path draft = Files.write(
                dir.resolve("draft"), Stream.concat(Stream.of("id,shop"), rows).toList());
        Files.move(
                draft,
                Files.createDirectories(dir.resolve("visits")).resolve(file + ".csv"),
                StandardCopyOption.ATOMIC_MOVE);
    }

    private List<String> rows() throws IOException {
        return Jobs.rows(dir.resolve("rows")).stream().map(RandomJoin::shown).toList();
    }

    @ParameterizedTest
    @MethodSource("strategies")
    void findsRowsByACompositeKeyWithTheirTypes(String strategy) throws Exception {
        visit("1", Stream.of("1,a'; --", "1,A'; --", "2,b", "3,b", "4,b", ",b", "5000000000,b"));
        Jobs.run("Lookup" + strategy, dir, flags("--parallelism", "2"));
        String none = ",null,null,null,null,null";
        assertThat(rows())
                .containsExactlyInAnyOrder(
                        "1,Ada,1.50,2026-01-01T10:00:00Z,2026-01-01T09:00:00Z,x",
                        "1" + none,
                        "2,Ben,0.00,null,null,null",
                        "2,Bea,0.00,null,null,null",
                        "3" + none,
                        "4" + none,
                        "null" + none,
                        "5000000000" + none);
    }

    @ParameterizedTest
    @MethodSource("strategies")
    void aRestartInMidRunLosesNoMatch(String strategy) throws Throwable {
        visit("1", IntStream.range(100, 1_100).mapToObj(id -> id + ","));
        try (Jobs.Running job = Jobs.start("Patient" + strategy, dir, flags())) {
            job.await("the first rows", () -> rows().size() == 1_000);
            database.stop();
            try {
                ByteArrayOutputStream log = new ByteArrayOutputStream();
                Jobs.standardError(log, () -> {
                    visit("2", IntStream.range(1_100, 2_100).mapToObj(id -> id + ","));
                    job.await(
                            "a second attempt to fail",
                            () -> log.toString(UTF_8).contains("Cannot look up users (attempt 2"));
                });
            } finally {
                database.start();
            }
            job.await("the other rows", () -> rows().size() == 2_000);
        }
        assertThat(rows())
                .containsExactlyInAnyOrderElementsOf(IntStream.range(100, 2_100)
                        .mapToObj(id -> id + ",user " + id)
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("strategies")
    void aDatabaseThatStaysDownFailsTheJobWithItsAddress(String strategy) throws Exception {
        visit("1", Stream.of("2,b"));
        database.stop();
        try {
            assertThatThrownBy(() -> Jobs.run(
                            "Lookup" + strategy,
                            dir,
                            flags("--param", "db=" + database.url() + "?password=" + Postgres.PASSWORD)))
                    .hasMessageContaining("cannot look up users after 2 attempts: " + database.url()
                            + ", table public.users: Connection to")
                    .hasMessageNotContaining(Postgres.PASSWORD)
                    .hasNoCause();
        } finally {
            database.start();
        }
        assertThat(rows()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("strategies")
    void timeGoesOnThroughALookup(String strategy) throws Exception {
        visit("1", Stream.of("100,1", "101,10"));
        try (Jobs.Running job = Jobs.start("Between" + strategy, dir, flags())) {
            job.await("the first window", () -> !rows().isEmpty());
        }
        assertThat(rows()).containsExactly("100,0");
    }

    @Test
    void aMistakeThatNoRetryWouldMendFailsAtOnce() throws IOException {
        visit("1", Stream.of("2,b"));
        assertThatThrownBy(() -> Jobs.run("PatientNative", dir, flags("--param", "table=users; DROP TABLE users")))
                .hasMessageContaining("relation \"users; DROP TABLE users\" does not exist");
        assertThatThrownBy(() -> Jobs.run("PatientNative", dir, flags("--param", "password=wrong-guess")))
                .hasMessageContaining("password authentication failed")
                .hasMessageNotContaining("wrong-guess");
    }

    @Test
    void aPreloadedTableIsRefreshed() throws Exception {
        visit("1", Stream.of("9,"));
        try (Jobs.Running job = Jobs.start("Refreshed", dir, flags())) {
            job.await("the first row", () -> rows().size() == 1);
            database.database().execute("INSERT INTO users (id, \"Full Name\", credit) VALUES (9, 'Ida', 0)");
            visit("2", Stream.of("9,"));
            job.await("the second row", () -> rows().size() == 2);
        }
        assertThat(rows()).containsExactlyInAnyOrder("9,null", "9,Ida");
    }
}
