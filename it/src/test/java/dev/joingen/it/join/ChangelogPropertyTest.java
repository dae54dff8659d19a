package dev.joingen.it.join;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.RandomJoin;
import dev.joingen.it.fixture.Seeds;
import dev.joingen.it.fixture.SqlOracle;
import dev.joingen.model.JavaNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random changelogs: the output, applied, is the SQL join of the inputs, applied, and nothing is taken back before it came. */
class ChangelogPropertyTest {
    private static final List<String> CONDITIONS = List.of("TRUE", "l.v <= r.v OR r.v IS NULL");

    /** What is known of an input, which decides its layout in state. */
    private enum Kind {
        KEY_IS_PRIMARY("primary_key: [n]"),
        OTHER_PRIMARY("primary_key: [id]"),
        NO_PRIMARY("");

        private final String declaration;

        Kind(String declaration) {
            this.declaration = declaration;
        }
    }

    private record Case(int seed, String strategy) {
        String name() {
            return "Changelog" + seed + JavaNames.upperCamel(strategy);
        }

        String type() {
            return RandomJoin.TYPES.get(seed % 6);
        }

        boolean showsRight() {
            return seed % 6 < 4;
        }

        Kind kind(int side) {
            return List.of(Kind.values()).get((seed / 6 + side * (seed + seed / 18)) % 3);
        }

        String condition() {
            return CONDITIONS.get((seed + seed / 6) % 2);
        }

        boolean hasCondition() {
            return !condition().equals("TRUE");
        }

        boolean goesByPresence() {
            return !showsRight() && !hasCondition();
        }

        String spec() {
            String input = """
                      %s:
                        fields: {id: int not null, k: string, n: int, v: int}
                        filter: v IS DISTINCT FROM 3
                        source: {file: '${dir}/%1$s.jsonl', format: debezium-json}
                        %s
                    """;
            return "inputs:\n" + input.formatted("l", kind(0).declaration) + input.formatted("r", kind(1).declaration)
                    + "join: {type: %s, left: l, right: r, keys: [n],%s unbounded: {ttl: %s}, strategy: %s}\n"
                            .formatted(
                                    type(),
                                    hasCondition() ? " condition: " + condition() + "," : "",
                                    seed % 2 == 0 || goesByPresence() ? "forever" : "1d",
                                    strategy)
                    + "output: {select: [l.n, l.v%s], sink: {file: '${dir}/rows'}}\n"
                            .formatted(showsRight() ? ", r.id" : "");
        }
    }

    static Stream<Case> cases() {
        // A plain semi or anti join has a path of its own, which these take with each layout of its right rows.
        Stream<Case> byPresence = Stream.of(11, 16, 35, 52, 83).map(seed -> new Case(seed, "native"));
        return Stream.concat(
                        Seeds.of(6).boxed().flatMap(seed -> Stream.of(new Case(seed, "native"), new Case(seed, "sql"))),
                        byPresence)
                .distinct();
    }

    @BeforeAll
    static void compile() throws IOException {
        Build.compile(cases().collect(Collectors.toMap(Case::name, Case::spec)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void theAppliedOutputIsTheJoinOfTheAppliedInputs(Case test, @TempDir Path dir) throws Exception {
        Random random = new Random(test.seed() * 7919L);
        List<RandomJoin.Row> lefts = changelog(test.kind(0), random, dir.resolve("l.jsonl"));
        List<RandomJoin.Row> rights = changelog(test.kind(1), random, dir.resolve("r.jsonl"));
        // Without buffering, the two inputs' changes interleave.
        Jobs.run(
                test.name(),
                dir,
                "--parallelism",
                "3",
                "--conf",
                "execution.buffer-timeout.interval=0",
                "--conf",
                "joingen.buffer-size="
                        + List.of("1b", "6kb", "40kb", "1mb", "20kb").get(test.seed() % 5),
                "--conf",
                "state.backend.type=" + (test.seed() % 4 < 2 ? "rocksdb" : "hashmap"));

        List<String> result = new ArrayList<>();
        for (Path part : Jobs.parts(dir.resolve("rows"))) {
            List<String> own = new ArrayList<>();
            for (String line : Files.readAllLines(part)) {
                JsonNode change = Jobs.JSON.readTree(line);
                boolean adds = ((ObjectNode) change).remove("_op").asText().startsWith("+");
                assertThat(adds ? own.add(RandomJoin.shown(change)) : own.remove(RandomJoin.shown(change)))
                        .as("%s has its row", line)
                        .isTrue();
            }
            result.addAll(own);
        }
        assertThat(result)
                .as(test.spec())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(oracle(test, lefts, rights));
    }

    /** Writes inserts, duplicates, updates that move a row to another key, and deletions of rows never seen. Returns the table. */
    private static List<RandomJoin.Row> changelog(Kind kind, Random random, Path file) throws IOException {
        List<RandomJoin.Row> table = new ArrayList<>();
        List<String> events = new ArrayList<>();
        for (int i = 0; i < 300; i++) {
            Integer n = kind != Kind.KEY_IS_PRIMARY && random.nextInt(8) == 0 ? null : random.nextInt(10);
            RandomJoin.Row row = new RandomJoin.Row(
                    random.nextInt(kind == Kind.NO_PRIMARY ? 2 : 20),
                    "k" + random.nextInt(2),
                    n,
                    random.nextInt(6) == 0 ? null : random.nextInt(4),
                    0);
            RandomJoin.Row old =
                    table.isEmpty() || random.nextInt(5) == 0 ? row : table.get(random.nextInt(table.size()));
            // Without deletions at its end, the table is sure to have rows.
            int action = random.nextInt(i < 280 ? 10 : 6);
            if (action >= 4) {
                remove(kind, table, old);
            }
            if (action < 6) {
                if (kind != Kind.NO_PRIMARY) {
                    remove(kind, table, row);
                }
                table.add(row);
            }
            String key = kind == Kind.KEY_IS_PRIMARY ? "{\"n\":" + old.n() + "}" : "{\"id\":" + old.id() + "}";
            String before = action < 4 ? null : kind == Kind.NO_PRIMARY || random.nextBoolean() ? old.json() : key;
            events.add("{\"op\":\"%s\",\"before\":%s,\"after\":%s}"
                    .formatted(action < 4 ? "c" : action < 6 ? "u" : "d", before, action < 6 ? row.json() : null));
        }
        Files.write(file, events);
        return table.stream().filter(row -> !Objects.equals(row.v(), 3)).toList();
    }

    private static void remove(Kind kind, List<RandomJoin.Row> table, RandomJoin.Row row) {
        switch (kind) {
            case KEY_IS_PRIMARY -> table.removeIf(other -> other.n().equals(row.n()));
            case OTHER_PRIMARY -> table.removeIf(other -> other.id() == row.id());
            case NO_PRIMARY -> table.remove(row);
        }
    }

    private static List<String> oracle(Case test, List<RandomJoin.Row> lefts, List<RandomJoin.Row> rights)
            throws SQLException {
        String on = "l.n = r.n AND (" + test.condition() + ")";
        return SqlOracle.on(lefts, rights, SqlOracle.select(test.type(), "l.n, l.v", ", r.id", on));
    }
}
