package dev.joingen.it.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.explain.Rates;
import dev.joingen.explain.StateSize;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.LocalCluster;
import dev.joingen.it.fixture.Release;
import dev.joingen.plan.Plan;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A job goes on from the savepoint of an earlier version of itself. Before it, twelve left rows come and partners for the first
 * four; after it, partners for the next four and a thirteenth left row.
 */
class UpgradeTest {
    private static final Path COMMITTED = Path.of("savepoints");
    private static final String SPEC = """
            inputs:
              l:
                fields:
                  id: int not null
                  k: long
                  note: string not null
                  deep: array<map<string,row<`a, b` decimal(4,1), c bytes, d date, e boolean, f short>>>
                  extra: string
                  t: {type: timestamp, format: epoch-millis}
                time: {field: t, delay: 1m}
                source: {file: '${dir}/l', watch: 50ms}
              r:
                fields: {k: long, rid: int, t: {type: timestamp, format: epoch-millis}}
                time: {field: t, delay: 1m}
                source: {file: '${dir}/r', watch: 50ms}
            join: {type: left, left: l, right: r, keys: [k], %s}
            output: {select: [l.id, deep, note, rid], sink: print}
            rejects: print
            job: {checkpoints: {dir: '${dir}/checkpoints', every: 1h}}
            """;

    private static final Map<String, String> SPECS = Map.ofEntries(
            Map.entry("window", SPEC.formatted("window: {type: tumbling, size: 10s}")),
            Map.entry("session", SPEC.formatted("window: {type: session, gap: 10s}")),
            Map.entry("interval", SPEC.formatted("interval: {from: 0s, to: 10s}")),
            Map.entry("temporal", SPEC.formatted("temporal: {}")),
            Map.entry(
                    "unbounded",
                    SPEC.formatted("unbounded: {ttl: forever}")
                            .replace("  l:\n", "  l:\n    primary_key: [id]\n")
                            .replace("  r:\n", "  r:\n    primary_key: [k]\n")),
            Map.entry(
                    "lookup",
                    SPEC.formatted("lookup: {}")
                            .replace("  l:\n", "  l:\n    primary_key: [id]\n")
                            .replace("/r', watch: 50ms", "/r'")),
            Map.entry("cumulative", SPEC.formatted("window: {type: cumulative, size: 10s, step: 10s}")),
            Map.entry("first", SPEC.formatted("interval: {from: 0s, to: 10s}, match: first")),
            Map.entry("nearest", SPEC.formatted("interval: {from: 0s, to: 10s}, match: nearest")),
            Map.entry("early", SPEC.formatted("interval: {from: 0s, to: 10s}, emit: early")),
            Map.entry(
                    "each",
                    SPEC.formatted("interval: {from: 0s, to: 10s}")
                            .replace(
                                    "select: [l.id, deep, note, rid]",
                                    "group: {each: l}, select: [l.id, deep, note, MAX(rid) AS rid]")),
            Map.entry("counted", SPEC.formatted("unbounded: {ttl: 1000d}")),
            Map.entry("cogroup", SPEC.formatted("window: {type: tumbling, size: 10s}, strategy: cogroup")),
            Map.entry(
                    "clashing",
                    SPEC.formatted("interval: {from: 0s, to: 10s}").replace("extra: string", "step: row<a int>")),
            Map.entry(
                    "dedupe",
                    SPEC.formatted("interval: {from: 0s, to: 10s}")
                            .replace("  r:\n", "  r:\n    dedupe: {by: [rid], within: 1s}\n")),
            Map.entry("stock", SPEC.formatted("interval: {from: 0s, to: 10s}, strategy: sql")),
            Map.entry(
                    "files",
                    SPEC.formatted("interval: {from: 0s, to: 10s}")
                                    .replace("sink: print", "sink: {file: '${dir}/first'}")
                            + "late: {file: '${dir}/late'}\n"));

    /** With a buffer this small, a savepoint has rows both in its image and in entries of their own. */
    private static final String SMALL_BUFFER = "--conf=joingen.buffer-size=8kb";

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

    private static List<String> lefts(int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(id -> """
                {"id":%d,"k":%1$d,"note":"%1$d","extra":"x","t":25000,"deep":[null,{"m":{"a, b":1.5,"c":"AAE=","e":true,"f":1},"n":null}]}""".formatted(id))
                .toList();
    }

    private static List<String> rights(int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToObj("{\"k\":%d,\"rid\":%1$d,\"t\":25000}"::formatted)
                .toList();
    }

    private Release.Run before(String spec) throws Exception {
        return Release.of(spec).run(cluster, dir, lefts(1, 12), rights(1, 4), false, SMALL_BUFFER);
    }

    private List<JsonNode> after(String spec, String savepoint, String backend) throws Exception {
        return Release.of(spec)
                .run(
                        cluster,
                        dir,
                        lefts(13, 13),
                        rights(5, 8),
                        true,
                        "--restore",
                        savepoint,
                        "--parallelism",
                        "2",
                        "--conf=state.backend.type=" + backend)
                .rows();
    }

    /** Each result as its id, note and partner, with a changelog applied. */
    private static List<String> table(Stream<JsonNode> rows) {
        List<String> table = new ArrayList<>();
        rows.forEach(row -> {
            String text = row.get("id") + " " + row.get("note").asText() + " " + row.get("rid");
            assertThat(row.path("_op").asText().startsWith("-") ? table.remove(text) : table.add(text))
                    .as("%s", row)
                    .isTrue();
        });
        return table.stream().sorted().toList();
    }

    private static List<String> joined(int last, int lastPaired) {
        return IntStream.rangeClosed(1, last)
                .mapToObj(id -> id + " " + id + " " + (id <= lastPaired ? id : null))
                .sorted()
                .toList();
    }

    private static String changed(String name, String from, String to) {
        assertThat(SPECS.get(name)).contains(from);
        return SPECS.get(name).replace(from, to.replace("\\n", "\n"));
    }

    /** Release 0.1.0 wrote these. {@link ReleasesIT} has its other shapes of state. */
    @ParameterizedTest
    @ValueSource(strings = {"window", "session", "interval", "temporal", "unbounded", "counted"})
    void theCommittedSavepointRestores(String name) throws Exception {
        Path saved = COMMITTED.resolve(name);
        String spec = SPECS.get(name).replace("1000d", "300000d");
        Path home = dir;
        for (String backend : List.of("hashmap", "rocksdb")) {
            dir = home.resolve(backend);
            List<JsonNode> earlier = Jobs.JSON
                    .readerFor(JsonNode.class)
                    .<JsonNode>readValues(saved.resolve("printed.jsonl").toFile())
                    .readAll();
            List<JsonNode> later = after(spec, saved.toAbsolutePath().toString(), backend);
            assertThat(table(Stream.concat(earlier.stream(), later.stream()))).isEqualTo(joined(13, 8));
            assertThat(later)
                    .allSatisfy(
                            row -> assertThat(row.at("/deep/1/m/c").asText()).isEqualTo("AAE="));
        }
    }

    /** Format 1 has only the name of a serializer's class, which a row field now takes. */
    @Test
    void aReleasedSavepointRestoresAfterARowFieldTakesTheStepsName() throws Exception {
        Path saved = COMMITTED.resolve("window").toAbsolutePath();

        List<JsonNode> later =
                after(changed("window", "extra: string", "step: row<a int>"), saved.toString(), "hashmap");

        assertThat(table(later.stream())).isEqualTo(joined(13, 8));
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            window    | hashmap | deep, note           | extra, note
            interval  | rocksdb | deep, note           | extra, note
            session   | rocksdb | deep, note           | note
            temporal  | hashmap | deep, note           | deep, extra, note
            unbounded | rocksdb | deep, note           | extra, note
            unbounded | hashmap | deep, note           | extra, note
            cogroup   | rocksdb | deep, note           | extra, note
            cumulative | hashmap | deep, note          | extra, note
            first     | rocksdb | deep, note           | extra, note
            nearest   | hashmap | deep, note           | extra, note
            early     | rocksdb | deep, note           | extra, note
            each      | hashmap | deep, note           | extra, note
            interval  | rocksdb | from: 0s, to: 10s    | from: 0s, to: 10400ms
            interval  | hashmap | string not null      | string
            interval  | hashmap | extra: string        | other: int
            interval  | hashmap | extra: string        | step: row<a int>
            cogroup   | rocksdb | extra: string        | step: row<a int>
            clashing  | rocksdb | step: row<a int>     | other: int
            dedupe    | hashmap | extra: string        | r: row<a int>
            interval  | hashmap | keys: [k]            | keys: [k], condition: rid > 0
            window    | rocksdb | delay: 1m            | delay: 5s, idle: 1h
            stock     | hashmap | delay: 1m            | delay: 5s
            counted   | rocksdb | 1000d                | 2000d
            interval  | hashmap | sink: print          | sink: {file: '${dir}/second'}
            files     | hashmap | /first               | /second
            files     | hashmap | {file: '${dir}/first'} | print
            files     | hashmap | {file: '${dir}/late'}  | drop
            """)
    void aChangeThatIsCalledSafeRestoresAndGivesTheRightRows(String name, String backend, String from, String to)
            throws Exception {
        String spec = changed(name, from, to);
        assertThat(Release.of(spec).mayFollow(Release.of(SPECS.get(name)))).isTrue();
        Release.Run before = before(SPECS.get(name));
        List<JsonNode> later = new ArrayList<>(after(spec, before.savepoint(), backend));
        later.addAll(Jobs.rows(dir.resolve("second")));
        List<JsonNode> first = Jobs.rows(dir.resolve("first"));

        assertThat(table(Stream.of(before.rows(), first, later).flatMap(List::stream)))
                .isEqualTo(joined(13, 8));
        if (!spec.contains("/first")) {
            assertThat(later).hasSizeGreaterThanOrEqualTo(9);
        }
        later.stream()
                .filter(row -> row.has("extra"))
                .forEach(row -> assertThat(row.get("extra").isNull())
                        .as("%s", row)
                        .isEqualTo(row.get("id").asInt() < 13));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            interval  | keys: [k]            | keys: {k + 100: k + 100}    |
            interval  | k: long              | k: int                      | must be compatible with the previous key serializer
            interval  | note: string         | note: int                   | note was saved as string, and is now int
            window    | tumbling             | cumulative, step: 5s        |
            window    | keys: [k]            | keys: [k], strategy: cogroup| Cannot map checkpoint/savepoint state for operator
            temporal  | deep, note           | deep, extra, note           | extra is not null, but saved rows may have no value
            interval  | job: {               | job: {max_parallelism: 64,  | Max parallelism mismatch
            unbounded | forever              | 1d                          |
            lookup    | deep, note           | deep, extra, note           | changing left are found by their fields
            counted   | deep, note           | deep, extra, note           | the rows of l are found by their fields
            """)
    void aChangeThatIsStoppedWouldFailOrGiveWrongRows(String name, String from, String to, String failure)
            throws Exception {
        String spec = changed(name, from, to);
        assertStopped(
                name,
                name.equals("temporal") ? spec.replace("extra: string", "extra: string not null") : spec,
                failure);
    }

    @Test
    void aRenamedInputOrFieldWouldFailOrGiveWrongRows() throws Exception {
        assertStopped(
                "interval",
                changed("interval", "  r:\n", "  s:\n").replace("right: r", "right: s"),
                "Cannot map checkpoint/savepoint state for operator");
        dir = dir.resolve("field");
        assertStopped(
                "window",
                changed("window", "rid: int", "renamed: {type: int, from: rid}")
                        .replace("note, rid]", "note, renamed AS rid]"),
                null);
    }

    @Test
    void aSinkCannotBeReplacedFromASavepointAtWhichItDidNotCommit() throws Exception {
        Release.Run before = Release.of(SPECS.get("files"))
                .run(dir, lefts(1, 12), rights(1, 4), job -> cluster.savepoint(job, dir.resolve("savepoints")));
        assertThatThrownBy(
                        () -> after(changed("files", "{file: '${dir}/first'}", "print"), before.savepoint(), "hashmap"))
                .hasMessageContaining("may have rows yet to commit");
    }

    /** The restore fails with the given cause. Without one, it succeeds and gives wrong rows. */
    private void assertStopped(String name, String spec, String failure) throws Exception {
        assertThat(Release.of(spec).mayFollow(Release.of(SPECS.get(name)))).isFalse();
        Release.Run before = before(SPECS.get(name));
        if (failure != null) {
            Throwable thrown = catchThrowable(() -> after(spec, before.savepoint(), "rocksdb"));
            assertThat(ExceptionUtils.getRootCauseMessage(thrown)).contains(failure);
            return;
        }
        List<JsonNode> later = after(spec, before.savepoint(), "rocksdb");
        assertThat(table(Stream.concat(before.rows().stream(), later.stream()))).isNotEqualTo(joined(13, 8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "interval: {from: 0s, to: 20s}",
                "window: {type: tumbling, size: 20s}",
                "window: {type: cumulative, size: 20s, step: 20s}"
            })
    void theEstimateOfTheStatesSizeIsNearASavepoints(String bound) throws Exception {
        Release release = Release.of(SPEC.formatted(bound)
                .replace("delay: 1m", "delay: 5s")
                .replace("deep, note", "note")
                .replace("type: left", "type: inner"));
        // A thousand rows a second, until just before the second window closes. Their keys never meet.
        IntFunction<List<String>> rows = sign -> IntStream.range(1, 44_990)
                .mapToObj(i -> "{\"id\":%d,\"k\":%d,\"rid\":1,\"note\":\"%1$020d\",\"t\":%1$d}".formatted(i, sign * i))
                .toList();
        Path savepoint = Path.of(URI.create(
                release.run(cluster, dir, rows.apply(1), rows.apply(-1), false).savepoint()));
        long measured = Jobs.parts(savepoint).stream()
                .mapToLong(file -> file.toFile().length())
                .sum();

        List<Plan> plans = release.generated().plans();
        long estimated = new StateSize(plans.get(0), Rates.parse("l=1000/s,r=1000/s", 20, plans)).bytes();
        System.out.printf("%s: estimated %d bytes, measured %d%n", bound, estimated, measured);
        assertThat(estimated).isCloseTo(measured, Percentage.withPercentage(25));
    }
}
