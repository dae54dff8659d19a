package dev.joingen.it.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.it.fixture.LocalCluster;
import dev.joingen.it.fixture.Release;
import dev.joingen.it.fixture.Seeds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random changes to a spec. Where the lock calls them safe, the job restores, and each row that it then gives is the new query's. */
class ChangePropertyTest {
    private static final List<String> BOUNDS = List.of(
            "interval: {from: 0s, to: 10s}",
            "window: {type: tumbling, size: 10s}",
            "temporal: {}",
            "window: {type: session, gap: 10s}");

    /** A change, and whether it needs no row that the job has read before. */
    private enum Change {
        LOOKUP_BY_A_KEPT_FIELD(true),
        LOOKUP_BY_ANOTHER_FIELD(false),
        VERSIONS_OF_A_NEW_INPUT(true),
        INTERVAL_WITH_AN_OLD_INPUT(false),
        COUNT_IN_WINDOWS(true),
        COUNT_BY_ANOTHER_FIELD(false);

        final boolean isSafe;

        Change(boolean isSafe) {
            this.isSafe = isSafe;
        }
    }

    private static LocalCluster cluster;

    @TempDir
    Path dir;

    @BeforeAll
    static void start() throws Exception {
        cluster = new LocalCluster();
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    private static String spec(String bound, Set<Change> changes) {
        String time = "t: {type: timestamp, format: epoch-millis}}, time: {field: t, delay: 1m}";
        Map<Change, String> steps = Map.of(
                Change.LOOKUP_BY_A_KEPT_FIELD, "  - {type: left, right: a, keys: {l.id: id}, lookup: {}}\n",
                Change.LOOKUP_BY_ANOTHER_FIELD, "  - {type: left, right: b, keys: {l.other: id}, lookup: {}}\n",
                Change.VERSIONS_OF_A_NEW_INPUT, "  - {type: left, right: c, keys: {l.id: id}, temporal: {}}\n",
                Change.INTERVAL_WITH_AN_OLD_INPUT,
                        "  - {type: left, right: d, keys: {l.id: k}, interval: {from: 0s, to: 1s}}\n");
        StringBuilder inputs = new StringBuilder();
        StringBuilder join = new StringBuilder();
        StringBuilder columns = new StringBuilder();
        for (Change change : changes.stream().filter(steps::containsKey).toList()) {
            String name = steps.get(change).replaceFirst("(?s).*right: (.).*", "$1");
            inputs.append(
                    name.equals("d")
                            ? "  d: {fields: {k: int, rid: int, %s, source: {file: '${dir}/r', watch: 50ms}}\n"
                                    .formatted(time)
                            : "  %s: {fields: {id: int, label: int, %s, source: {file: '${dir}/table.jsonl'}}\n"
                                    .formatted(name, time));
            join.append(steps.get(change));
            columns.append(name.equals("d") ? "" : ", %s.label AS %1$s".formatted(name));
        }
        return """
inputs:
  l: {fields: {id: int, other: int, %1$s, source: {file: '${dir}/l', watch: 50ms}}
  r: {fields: {k: int, rid: int, %1$s, source: {file: '${dir}/r', watch: 50ms}}
%2$sjoin:
  - {type: left, left: l, right: r, keys: {id: k}, %3$s}
%4$soutputs:
  pairs: {select: [l.id, r.rid%5$s], sink: print}
%6$s%7$srejects: print
job: {checkpoints: {dir: '${dir}/checkpoints', every: 1h}}
""".formatted(
                        time,
                        inputs,
                        bound,
                        join,
                        columns,
                        changes.contains(Change.COUNT_IN_WINDOWS)
                                ? "  counts: {group: {window: {type: tumbling, size: 1m}}, select: [COUNT(*) AS n], sink: print}\n"
                                : "",
                        changes.contains(Change.COUNT_BY_ANOTHER_FIELD)
                                ? "  others: {group: {by: [l.other], window: {type: tumbling, size: 1m}}, select: [l.other], sink: print}\n"
                                : "");
    }

    private static List<String> rows(String form, int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(id -> form.formatted(id))
                .toList();
    }

    static IntStream seeds() {
        return Seeds.of(8);
    }

    /** Twelve left rows come before the savepoint, with partners for four. After it come four more partners and a thirteenth row. */
    @ParameterizedTest
    @MethodSource("seeds")
    void theLockSaysSafeExactlyWhereTheRestoredJobIsRight(int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        String bound = BOUNDS.get(seed % BOUNDS.size());
        List<Change> choices = Stream.of(Change.values())
                .filter(change -> change.isSafe || seed % 3 == 2)
                .toList();
        Set<Change> changes = random.ints(2, 0, choices.size())
                .mapToObj(choices::get)
                .collect(Collectors.toCollection(() -> EnumSet.noneOf(Change.class)));
        Release old = Release.of(spec(bound, Set.of()));
        Release changed = Release.of(spec(bound, changes));
        boolean isSafe = changes.stream().allMatch(change -> change.isSafe);
        assertThat(changed.mayFollow(old)).as(spec(bound, changes)).isEqualTo(isSafe);
        if (!isSafe) {
            return;
        }
        String left = "{\"id\":%d,\"other\":%1$d,\"t\":25000}";
        String right = "{\"k\":%d,\"rid\":%1$d,\"t\":25000}";
        Files.write(dir.resolve("table.jsonl"), rows("{\"id\":%d,\"label\":%1$d,\"t\":0}", 1, 13));
        Release.Run before = old.run(cluster, dir, rows(left, 1, 12), rows(right, 1, 4), false);
        List<JsonNode> after = changed.run(
                        cluster,
                        dir,
                        rows(left, 13, 13),
                        rows(right, 5, 8),
                        true,
                        "--restore",
                        before.savepoint(),
                        "--parallelism",
                        "2",
                        "--conf=state.backend.type=" + (seed % 2 == 0 ? "rocksdb" : "hashmap"))
                .rows();
        List<JsonNode> pairs = after.stream().filter(row -> row.has("id")).toList();
        assertThat(Stream.concat(before.rows().stream(), pairs.stream())
                        .map(row -> row.get("id") + " " + row.get("rid")))
                .containsExactlyInAnyOrderElementsOf(IntStream.rangeClosed(1, 13)
                        .mapToObj(id -> id + " " + (id <= 8 ? id : null))
                        .toList());
        for (JsonNode pair : pairs) {
            assertThat(pair.get("a"))
                    .isEqualTo(changes.contains(Change.LOOKUP_BY_A_KEPT_FIELD) ? pair.get("id") : null);
            assertThat(pair.get("c"))
                    .isEqualTo(changes.contains(Change.VERSIONS_OF_A_NEW_INPUT) ? pair.get("id") : null);
        }
        assertThat(after.stream()
                        .filter(row -> row.has("n"))
                        .map(row -> row.get("n").asInt()))
                .isEqualTo(changes.contains(Change.COUNT_IN_WINDOWS) ? List.of(pairs.size()) : List.of());
    }
}
