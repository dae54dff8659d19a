package dev.joingen.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.check.JavaNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;

/** A join of two topics, rows for it that are drawn from a seed, and the result that an SQL database gives. */
record Workload(String bound, String strategy) {
    static final int ROWS = 600;

    private static final Map<String, RandomJoin.Kind> TIMED = Map.of(
            "tumbling",
            RandomJoin.Kind.TUMBLING,
            "sliding",
            RandomJoin.Kind.SLIDING,
            "cumulative",
            RandomJoin.Kind.CUMULATIVE,
            "session",
            RandomJoin.Kind.SESSION,
            "interval",
            RandomJoin.Kind.INTERVAL);

    static Workload of(String text) {
        String[] parts = (text + " native").split(" ", -1);
        return new Workload(parts[0], parts[1]);
    }

    /** Each test class has its own prefix, and so its own classes. */
    String name(String prefix) {
        return prefix + JavaNames.upperCamel(bound + " " + strategy);
    }

    boolean upserts() {
        return bound.equals("unbounded");
    }

    private RandomJoin timed() {
        return new RandomJoin(
                0,
                TIMED.get(bound),
                strategy.equals("interval-join") ? "inner" : "full",
                bound.equals("session") ? 150 : 500,
                700,
                -300,
                0,
                0);
    }

    String spec() {
        String input = """
                  %s:
                    fields: {id: int not null, k: string, n: int, v: int, t: {type: timestamp, format: epoch-millis}}
                    filter: id >= 0
                    source: {kafka: '${t}%1$s', servers: '${servers}', group: '${t}group'}
                    %s
                """;
        String trait = upserts() ? "primary_key: [id]" : "time: {field: t, delay: 1s}";
        String exactlyOnce = "{kafka: '${t}%s', servers: '${servers}', delivery: exactly-once%s}";
        String right = input.formatted("r", trait);
        String join = switch (bound) {
            case "temporal" -> "type: left, temporal: {}";
            case "lookup" -> "type: left, lookup: {}";
            case "unbounded" -> "type: left, condition: l.v <= r.v, unbounded: {ttl: forever}";
            default -> "type: " + timed().type() + ", " + timed().bound();
        };
        String output = upserts()
                ? "select: [l.id, COALESCE(r.id, -1) AS r_id, l.k, r.v], primary_key: [id, r_id], "
                        + "sink: {jdbc: '${url}', table: pairs, user: '${user}', password: '${password}'}"
                : "select: [l.id, l.k, l.n, l.t, r.id AS r_id, r.k AS r_k, r.v + 1 AS next%s], sink: %s"
                        .formatted(
                                TIMED.containsKey(bound) && !bound.equals("interval")
                                        ? ", window_start, window_end"
                                        : "",
                                exactlyOnce.formatted("rows", ", timestamps: epoch-millis"));
        return """
                inputs:
                %s%s
                join: {left: l, right: r, keys: [k], strategy: %s, %s}
                output: {%s}
                late: %s
                job:
                  checkpoints: {every: 300ms, dir: '${dir}/checkpoints'}
                  config: {restart-strategy.type: fixed-delay, restart-strategy.fixed-delay.attempts: 1000, restart-strategy.fixed-delay.delay: 100ms}
                """.formatted(
                input.formatted("l", trait),
                bound.equals("lookup") ? right.replaceFirst("source: .*", "source: {file: '\\${dir}/r.jsonl'}") : right,
                strategy,
                join,
                output,
                exactlyOnce.formatted("late", ""));
    }

    /** A side's messages. For an unbounded join ids repeat, and a row without {@code v} is a deletion. */
    List<RandomJoin.Row> rows(int side) {
        Random random = new Random(31L * bound.hashCode() + side);
        return IntStream.range(0, bound.equals("lookup") && side == 1 ? 8 : ROWS)
                .mapToObj(i -> {
                    String key = random.nextInt(12) == 0 ? null : "k" + random.nextInt(7);
                    if (upserts()) {
                        return new RandomJoin.Row(
                                random.nextInt(40), key, 0, random.nextInt(4) == 0 ? null : random.nextInt(9), 0);
                    }
                    // A late version is the documented exception to the rule, and so is a tie between partitions.
                    long behind =
                            TIMED.containsKey(bound) && random.nextInt(25) == 0 ? 9_000 : 100L * random.nextInt(8);
                    long time = 10_000 + 50L * i - behind;
                    return new RandomJoin.Row(
                            10_000 * side + i,
                            key,
                            i,
                            random.nextInt(9),
                            bound.equals("temporal") ? time + i % 50 : time);
                })
                .toList();
    }

    /** Sends the rows in this range of each side, by their key or id to any partition. */
    void send(Kafka.Topics topics, int from, int to) {
        for (int side = 0; side < (bound.equals("lookup") ? 1 : 2); side++) {
            for (RandomJoin.Row row : rows(side).subList(from, to)) {
                topics.put(
                        side == 0 ? "l" : "r",
                        null,
                        null,
                        "{\"id\":" + row.id() + "}",
                        row.v() == null ? null : row.json());
            }
        }
        topics.flush();
    }

    /** Whether a checkpoint is past all that has been sent. Flink commits only between polls, which rows for the filter cut short. */
    Callable<Boolean> checkpointed(Kafka.Topics topics) throws Exception {
        Map<TopicPartition, Long> sent = new HashMap<>(topics.ends("l"));
        sent.putAll(topics.ends("r"));
        sent.values().removeIf(end -> end == 0);
        return () -> {
            sent.keySet()
                    .forEach(part -> topics.put(
                            part.topic().replaceFirst(".*\\.", ""), part.partition(), null, null, "{\"id\":-1}"));
            return topics.committed(sent);
        };
    }

    /** Makes the lookup's file or the sink's table, and returns the flags for the job. */
    List<String> prepare(Path dir, Kafka.Topics topics, Callable<Database> database) throws Exception {
        Files.write(
                dir.resolve("r.jsonl"),
                rows(1).stream().map(RandomJoin.Row::json).toList());
        if (!upserts()) {
            return List.of(topics.flags());
        }
        database.call()
                .execute(
                        "DROP TABLE IF EXISTS pairs; CREATE TABLE pairs (id int, r_id int, k text, v int, PRIMARY KEY (id, r_id))");
        return List.of(topics.flags(database.call().flags()));
    }

    /** The sink has the oracle's rows, none lost and none doubled. */
    void verify(Kafka.Topics topics, Callable<Database> database) throws Exception {
        if (upserts()) {
            assertThat(database.call().query("SELECT * FROM pairs"))
                    .hasSizeGreaterThan(20)
                    .containsExactlyInAnyOrderElementsOf(
                            SqlOracle.on(
                                    table(0),
                                    table(1),
                                    "SELECT l.id, COALESCE(r.id, -1), l.k, r.v FROM l LEFT JOIN r ON l.k = r.k AND l.v <= r.v"));
            return;
        }
        List<Integer> late = topics.rows("late").stream()
                .map(report -> report.at("/row/id").asInt())
                .toList();
        assertThat(late).doesNotHaveDuplicates().hasSizeLessThan(TIMED.containsKey(bound) ? ROWS / 6 : 1);
        List<RandomJoin.Row> lefts =
                rows(0).stream().filter(row -> !late.contains(row.id())).toList();
        List<RandomJoin.Row> rights =
                rows(1).stream().filter(row -> !late.contains(row.id())).toList();
        String newest =
                bound.equals("temporal") ? " AND r.t = (SELECT MAX(t) FROM r AS o WHERE o.k = l.k AND o.t <= l.t)" : "";
        List<String> expected = TIMED.containsKey(bound)
                ? SqlOracle.join(timed(), lefts, rights)
                : SqlOracle.on(
                        lefts,
                        rights,
                        SqlOracle.select("left", "l.id, l.k, l.n, l.t", ", r.id, r.k, r.v + 1", "l.k = r.k" + newest));
        assertThat(topics.rows("rows").stream().map(RandomJoin::shown))
                .hasSizeGreaterThan(ROWS / 2)
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private List<RandomJoin.Row> table(int side) {
        Map<Integer, RandomJoin.Row> table = new HashMap<>();
        rows(side).forEach(row -> table.compute(row.id(), (id, old) -> row.v() == null ? null : row));
        return List.copyOf(table.values());
    }
}
