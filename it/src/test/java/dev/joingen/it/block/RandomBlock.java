package dev.joingen.it.block;

import dev.joingen.it.fixture.RandomJoin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A {@code group} or a {@code top} drawn from a seed, over rows with the columns id, k, n and v: in the spec's words, and in the oracle's.
 *
 * @param windows its bound gives the block's own windows, or null if it has none
 */
record RandomBlock(int seed, RandomJoin windows, boolean sameWindows) {
    /** Each in the spec, and in H2. */
    private static final List<List<String>> AGGREGATES = List.of(
            List.of("COUNT(*)", "COUNT(*)"),
            List.of("COUNT(v)", "COUNT(v)"),
            List.of("COUNT(DISTINCT v)", "COUNT(DISTINCT v)"),
            // In a query with many aggregates, H2 fails on a group in which FILTER lets no row pass.
            List.of("SUM(v * 2) FILTER (WHERE n > 0)", "SUM(CASE WHEN n > 0 THEN v * 2 END)"),
            List.of("SUM(DISTINCT v)", "SUM(DISTINCT v)"),
            List.of("SUM(CAST(v AS DECIMAL(4,1)))", "SUM(CAST(v AS DECIMAL(4,1)))"),
            List.of("AVG(v)", "CAST(SUM(v) AS INT) / CAST(NULLIF(COUNT(v), 0) AS INT)"),
            List.of("MIN(v)", "MIN(v)"),
            List.of("MAX(k)", "MAX(k)"),
            List.of("MAX(v) - MIN(n)", "MAX(v) - MIN(n)"),
            List.of(
                    "ARRAY_AGG(v ORDER BY n DESC, id)[2]",
                    "CASE WHEN COUNT(*) > 1 THEN (ARRAY_AGG(v ORDER BY n DESC NULLS LAST, id NULLS FIRST, v NULLS FIRST))[2] END"),
            List.of("FIRST_VALUE(v ORDER BY id)", "MOD(MIN((id + 1) * 100 + v), 100)"),
            List.of("LAST_VALUE(v ORDER BY id DESC)", "MOD(MAX((5000 - id) * 100 + v), 100)"),
            List.of("LISTAGG(CAST(v AS STRING), ''/'' ORDER BY id)", "LISTAGG(v, '/') WITHIN GROUP (ORDER BY id, v)"),
            List.of(
                    "CAST(ROUND(VAR_POP(v) * COUNT(v) * COUNT(v)) AS INT)",
                    "CAST(COUNT(v) * SUM(v * v) - SUM(v) * SUM(v) AS INT)"),
            List.of("CARDINALITY(ARRAY_AGG(DISTINCT n))", "COUNT(DISTINCT COALESCE(n, -1))"));

    /** Whether the block's {@code where} holds. The oracle has a NULL id as a negative one. */
    static boolean keeps(RandomJoin.Row row) {
        return row.id() < 0 || row.id() % 11 != 0;
    }

    boolean isTop() {
        return seed % 3 == 2;
    }

    private boolean hasKey() {
        return seed % 4 != 3 || (windows != null && windows.kind() == RandomJoin.Kind.SESSION);
    }

    private List<List<String>> aggregates() {
        List<List<String>> all = new ArrayList<>(AGGREGATES);
        Collections.shuffle(all, new Random(seed));
        return all.subList(0, 11);
    }

    private boolean inWindows() {
        return windows != null || sameWindows;
    }

    /** The block's keys, indented for an output. The rows' columns are read by their bare names. */
    String spec() {
        List<String> bounds = inWindows() ? List.of("window_start", "window_end") : List.of();
        List<String> keys = hasKey() ? List.of("k") : List.of();
        List<String> by = Stream.concat(keys.stream(), sameWindows ? bounds.stream() : Stream.empty())
                .toList();
        String groups = Stream.of(
                        by.isEmpty() ? "" : "by: " + by,
                        windows != null
                                ? windows.bound()
                                : sameWindows ? "" : "ttl: " + (seed % 2 == 0 ? "forever" : "1d"),
                        isTop() ? "order: [v DESC, n], place: place, rows: " + (1 + seed % 2) : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", ", "{", "}"));
        Stream<String> values = isTop()
                ? Stream.of("v", "n", "id")
                : IntStream.range(0, aggregates().size())
                        .mapToObj(i -> "'" + aggregates().get(i).get(0) + " c" + i + "'");
        return "  where: id IS NULL OR MOD(id, 11) <> 0\n  select: "
                + Stream.of(keys.stream(), bounds.stream(), values)
                        .flatMap(items -> items)
                        .toList() + "\n"
                + (isTop() ? "  top: " + groups : "  group: " + groups + "\n  having: COUNT(*) > " + seed % 2) + "\n";
    }

    /** Over the table l. A NULL k is written as the text null, which is how results show it, so that sessions put such rows together. */
    String query() {
        String keys = Stream.of(hasKey() ? "k" : "", inWindows() ? "ws, we" : "")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(", "));
        String first = keys.isEmpty() ? "" : keys + ", ";
        String rows = "l WHERE id < 0 OR MOD(id, 11) <> 0";
        if (isTop()) {
            return "SELECT %sv, n, NULLIF(id, -1), place FROM (SELECT *, ROW_NUMBER() OVER (%s ORDER BY v DESC NULLS LAST, n NULLS FIRST, k NULLS FIRST, id) AS place FROM %s) WHERE place <= %d"
                    .formatted(first, keys.isEmpty() ? "" : "PARTITION BY " + keys, rows, 1 + seed % 2);
        }
        String values = aggregates().stream()
                .map(pair -> pair.get(1).replace("MAX(k)", "MAX(NULLIF(k, 'null'))"))
                .collect(Collectors.joining(", "));
        return "SELECT %s%s FROM %s %s HAVING COUNT(*) > %d"
                .formatted(first, values, rows, keys.isEmpty() ? "" : "GROUP BY " + keys, seed % 2);
    }
}
