package dev.joingen.it;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A join and its rows, drawn from a seed. Lengths are in milliseconds. */
record RandomJoin(int seed, Kind kind, String type, int a, int b, int c, int keys, int condition) {
    static final List<String> TYPES = List.of("inner", "left", "right", "full", "semi", "anti");

    /** In the spec, and in the oracle's SQL. */
    private static final List<List<String>> KEYS = List.of(
            List.of("[k]", "l.k = r.k"),
            List.of("{n: n}", "l.n = r.n"),
            List.of("[k, n]", "l.k = r.k AND l.n = r.n"),
            List.of("{'MOD(v, 3)': d}", "MOD(l.v, 3) = r.d"));

    private static final List<String> CONDITIONS = List.of(
            "TRUE", "l.v < r.v", "l.v > 6 OR r.v IS NULL", "l.t <> r.t AND 12 / (l.v + r.v + 1) > 0", "l.v > 2");

    enum Kind {
        TUMBLING,
        SLIDING,
        CUMULATIVE,
        SESSION,
        INTERVAL
    }

    /** A row of either input. Its time can be before 1970. */
    record Row(int id, String k, Integer n, Integer v, long t) {
        BigDecimal d() {
            return n == null ? null : BigDecimal.valueOf(n).setScale(2, RoundingMode.UNNECESSARY);
        }

        String json() {
            return "{\"id\":%d,\"k\":%s,\"n\":%s,\"d\":%s,\"v\":%s,\"t\":%d}"
                    .formatted(id, k == null ? null : '"' + k + '"', n, d(), v, t);
        }
    }

    /** Thirty seeds in a row have every bound with every type. */
    static RandomJoin of(int seed) {
        Random random = new Random(seed * 7919L);
        return new RandomJoin(
                seed,
                List.of(Kind.values()).get(seed % 5),
                TYPES.get(seed / 5 % 6),
                100 * (1 + random.nextInt(6)),
                100 * (1 + random.nextInt(9)),
                100 * (random.nextInt(12) - 8),
                random.nextInt(KEYS.size()),
                random.nextInt(CONDITIONS.size()));
    }

    boolean showsRight() {
        return !type.equals("semi") && !type.equals("anti");
    }

    boolean runsOn(String strategy) {
        return switch (strategy) {
            case "cogroup", "union" -> kind != Kind.INTERVAL;
            case "interval-join" -> kind == Kind.INTERVAL && type.equals("inner");
            case "sql" -> kind != Kind.SESSION && (kind != Kind.INTERVAL || showsRight());
            default -> true;
        };
    }

    String on() {
        return KEYS.get(keys).get(1) + " AND (" + CONDITIONS.get(condition) + ")";
    }

    /** A side's key as one string in SQL, which is NULL if a part is. */
    String keyText(String side) {
        return List.of("k", "'' || n", "k || n", side.equals("l") ? "'' || MOD(v, 3)" : "'' || n")
                .get(keys);
    }

    String bound() {
        return switch (kind) {
            case TUMBLING -> "window: {type: tumbling, size: %dms, offset: %dms}".formatted(a, c);
            case SLIDING -> "window: {type: sliding, size: %dms, slide: %dms, offset: %dms}".formatted(a + b, a, c);
            case CUMULATIVE -> "window: {type: cumulative, size: %dms, step: %dms}".formatted(3 * a, a);
            case SESSION -> "window: {type: session, gap: %dms}".formatted(a);
            case INTERVAL ->
                "interval: {from: %dms, to: %dms%s}".formatted(c, c + b, seed % 2 == 0 ? "" : ", exclusive: both");
        };
    }

    String spec(String strategy) {
        return """
                inputs:
                  l:
                    fields: {id: int not null, k: string, n: int, v: int, t: {type: timestamp, format: epoch-millis}}
                    time: {field: t, delay: 300ms}
                    source: {file: '${dir}/l.jsonl'}
                  r:
                    fields: {id: int, k: string, n: long, d: decimal(5,2), v: int, t: {type: timestamp, format: epoch-millis}}
                    time: {field: t, delay: 100ms}
                    filter: v IS DISTINCT FROM 9
                    source: {file: '${dir}/r.jsonl'}
                join:
                  type: %s
                  left: l
                  right: r
                  keys: %s
                  condition: %s
                  %s
                  strategy: %s
                output:
                  select: [l.id, l.k, l.n, l.t%s%s]
                  sink: {file: '${dir}/rows', timestamps: epoch-millis}
                late: {file: '${dir}/late'}
                """.formatted(
                        type,
                        KEYS.get(keys).get(0),
                        CONDITIONS.get(condition),
                        bound(),
                        strategy,
                        showsRight() ? ", r.id AS r_id, r.k AS r_k, r.v + 1 AS next" : "",
                        kind == Kind.INTERVAL ? "" : ", window_start, window_end");
    }

    /** Times are mostly multiples of 50, so that rows often stand exactly on a boundary, or a millisecond off it. */
    List<Row> rows(int side) {
        Random random = new Random(seed * 31L + side);
        return IntStream.range(0, 120)
                .mapToObj(i -> new Row(
                        1_000 * side + i,
                        random.nextInt(10) == 0 ? null : "k" + random.nextInt(3),
                        random.nextInt(10) == 0 ? null : random.nextInt(3),
                        random.nextInt(10) == 0 ? null : random.nextInt(10),
                        50L * (2 * i - 60 - random.nextInt(12)) + (random.nextInt(4) == 0 ? random.nextInt(3) - 1 : 0)))
                .toList();
    }

    /** A result as the oracle gives it. */
    static String shown(JsonNode row) {
        List<String> values = new ArrayList<>();
        row.forEach(value -> values.add(value.asText()));
        return String.join(",", values);
    }
}
