package dev.joingen.it.expression;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.RandomJoin;
import dev.joingen.relation.Select;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.types.Row;
import org.apache.flink.util.CollectionUtil;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each line of {@code expressions.txt}, on each row of {@code expressions.jsonl}, has Flink SQL's type and value. */
class ExpressionTest {
    private static final String FIELDS =
            "id int, h short, i int, j int, n long, f float, x double, d decimal(10,2), e decimal(38,10),"
                    + " s string, p string, digits string, b boolean, c boolean, day1 date, day2 date, t timestamp, u timestamp, y bytes,"
                    + " tags array<string>, counts map<string,int>, place row<city string, zip int>, stops array<row<city string, zip int>>";

    /** How many expressions go into one job. */
    private static final int PART = 120;

    private static List<String> expressions;
    private static List<Select.Column> columns;
    private static List<JsonNode> ours;
    private static List<Column> flinkColumns;
    private static List<Row> flinks;

    private static Path resource(String name) {
        return Path.of("src/test/resources", name).toAbsolutePath();
    }

    static String spec(List<String> select, String strategy) {
        String fields = FIELDS.replaceAll("(^|, )(?!zip)(\\w+) ", "$1$2: ");
        return """
                inputs:
                  a:
                    fields: {at: timestamp, %s}
                    time: {field: at}
                    source: {file: '%s'}
                  other:
                    fields: {other_id: {type: int, from: id}, at: timestamp}
                    time: {field: at}
                    source: {file: '%2$s'}
                join: {left: a, right: other, keys: {id: other_id}, interval: {from: 0, to: 0}, strategy: %s}
                output:
                  sink: {file: '${dir}/rows'}
                  select:
                    - id
                %s
                """.formatted(
                        fields,
                        resource("expressions.jsonl"),
                        strategy,
                        aliased(select).map(item -> "    - >-\n      " + item).collect(joining("\n")));
    }

    private static Stream<String> aliased(List<String> select) {
        return IntStream.range(0, select.size()).mapToObj(i -> select.get(i) + " AS c" + i);
    }

    static Stream<String> expressions() throws IOException {
        return Files.readAllLines(resource("expressions.txt")).stream().filter(line -> !line.isBlank());
    }

    @BeforeAll
    static void runBoth(@TempDir Path dir) throws Exception {
        expressions = expressions().toList();
        columns = new ArrayList<>();
        ours = new ArrayList<>();
        flinkColumns = new ArrayList<>();
        flinks = new ArrayList<>();
        Map<String, String> specs = new TreeMap<>();
        for (int first = 0; first < expressions.size(); first += PART) {
            specs.put("Expressions" + first / PART, spec(part(first / PART), "native"));
        }
        Build.compile(specs)
                .plans()
                .forEach(plan ->
                        plan.spec().outputs().get(0).columns().stream().skip(1).forEach(columns::add));
        for (int part = 0; part < specs.size(); part++) {
            Jobs.run("Expressions" + part, dir.resolve("" + part));
            ours.addAll(Jobs.rows(dir.resolve(part + "/rows")).stream()
                    .sorted(Comparator.comparing(row -> row.get("id").asInt()))
                    .toList());
            Table table = flink(part(part));
            flinkColumns.addAll(
                    table.getResolvedSchema().getColumns().stream().skip(1).toList());
            flinks.addAll(CollectionUtil.iteratorToList(table.execute().collect()));
        }
    }

    private static List<String> part(int number) {
        return expressions.subList(number * PART, Math.min(expressions.size(), (number + 1) * PART));
    }

    private static Table flink(List<String> select) {
        TableEnvironment tables = TableEnvironment.create(EnvironmentSettings.inStreamingMode());
        tables.getConfig().set("parallelism.default", "1").setLocalTimeZone(ZoneOffset.UTC);
        tables.executeSql("CREATE TABLE a (%s) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'json')"
                .formatted(inFlink(FIELDS), resource("expressions.jsonl")));
        return tables.sqlQuery("SELECT id, " + aliased(select).collect(joining(", ")) + " FROM a");
    }

    private static String inFlink(String types) {
        return types.replaceAll("\\bshort\\b", "smallint")
                .replaceAll("\\blong\\b", "bigint")
                .replace("timestamp", "timestamp(3)");
    }

    @ParameterizedTest
    @MethodSource("expressions")
    void hasFlinksTypeAndValues(String expression) {
        int index = expressions.indexOf(expression);
        String flinkType = flinkColumns
                .get(index)
                .getDataType()
                .toString()
                .toLowerCase(Locale.ROOT)
                .replaceAll(" not null|`", "")
                .replace("timestamp_ltz", "timestamp")
                .replaceAll("(var)?char\\(\\d+\\)", "string");
        assertThat(inFlink(columns.get(index).formula().type().toString())
                        .replace(" ", "")
                        .toLowerCase(Locale.ROOT))
                .as(expression)
                .isEqualTo(flinkType.replace(" ", ""));
        String name = "c" + index % PART;
        int rows = ours.size() / ((expressions.size() + PART - 1) / PART);
        for (int row = index / PART * rows; row < (index / PART + 1) * rows; row++) {
            Object expected = flinks.get(row).getField(name);
            assertThat(shown(ours.get(row).get(name), expected))
                    .as("%s in row %s", expression, ours.get(row).get("id"))
                    .isEqualTo(shown(expected));
        }
    }

    /** Flink 2.2 gives true, true and 1970-01-01 for these, and refuses the last. */
    @Test
    void followsSqlWhereFlinkDoesNot(@TempDir Path dir) throws Exception {
        List<String> select =
                List.of("s LIKE ''", "'a_c' LIKE SUBSTRING(p, 1, 0) || 'a\\_c'", "CAST(t AS DATE)", "day1 < t");
        Build.compile(Map.of("Departures", spec(select, "native")));
        Jobs.run("Departures", dir);
        assertThat(Jobs.lines(dir.resolve("rows")))
                .contains("{\"id\":2,\"c0\":false,\"c1\":false,\"c2\":\"1969-12-31\",\"c3\":true}");
    }

    /** Flink gives Long.MIN_VALUE, half of the emoji, and members named EXPR$0 and EXPR$1. */
    @Test
    void functionsGiveWholeValuesWhereFlinksDoNot(@TempDir Path dir) throws Exception {
        Build.compile(Map.of(
                "WholeValues", spec(List.of("UNIX_TIMESTAMP(s)", "LPAD(s, 6, '.')", "ROW(i, place.zip)"), "native")));
        Jobs.run("WholeValues", dir);
        assertThat(Jobs.rows(dir.resolve("rows")).stream().map(JsonNode::toString))
                .contains("{\"id\":2,\"c0\":null,\"c1\":\"  Ünï😀\",\"c2\":{\"i\":-2147483648,\"zip\":null}}");
    }

    @Test
    void theCurrentTimeAndUuidsAreNewForEachRow(@TempDir Path dir) throws Exception {
        Build.compile(Map.of("Fresh", spec(List.of("CURRENT_TIMESTAMP", "UUID()"), "native")));
        Instant before = Instant.now().minusMillis(1);
        Jobs.run("Fresh", dir);
        List<JsonNode> rows = Jobs.rows(dir.resolve("rows"));
        assertThat(rows)
                .extracting(row -> UUID.fromString(row.get("c1").asText()))
                .hasSize(6)
                .doesNotHaveDuplicates();
        assertThat(rows)
                .allSatisfy(
                        row -> assertThat(Instant.parse(row.get("c0").asText())).isBetween(before, Instant.now()));
    }

    /** New York's clocks go back on 1 November 2026, so its 01:30 comes twice, and that day has 25 hours. */
    @Test
    void expressionsGoByTheSpecsZone(@TempDir Path dir) throws Exception {
        String second = "TIMESTAMP '2026-11-01 06:30:00Z'";
        List<String> select = Stream.of(
                        "DATE_FORMAT(%s, 'HH:mm XXX')",
                        "CAST(%s AS STRING)",
                        "FLOOR(%s TO HOUR)",
                        "CEIL(%s TO DAY)",
                        "%s + INTERVAL '1' MONTH",
                        "CAST(CAST(%s AS DATE) AS TIMESTAMP)",
                        "HOUR(%s)",
                        "t = '2026-01-31 10:00:00.123'",
                        "TIMESTAMP '2026-07-01 12:00:00'")
                .map(form -> form.replace("%s", second))
                .toList();
        Build.compile(Map.of(
                "Zoned", spec(select, "native").replace("/rows'}", "/rows', zone: UTC}") + "zone: America/New_York\n"));
        Jobs.run("Zoned", dir);
        assertThat(Jobs.rows(dir.resolve("rows")).stream().map(RandomJoin::shown))
                .contains(
                        "1,01:30 -05:00,2026-11-01 01:30:00.000,2026-11-01T06:00:00Z,2026-11-02T05:00:00Z,2026-12-01T06:30:00Z,2026-11-01T04:00:00Z,1,true,2026-07-01T16:00:00Z");
    }

    static Stream<String> failing() {
        return Stream.of(
                "i / (j - j)",
                "MOD(n, j - j)",
                "d / (j - j)",
                "CAST(s AS INT)",
                "CAST(s AS DATE)",
                "CAST(digits AS DECIMAL(2,1))",
                "CAST(s AS BOOLEAN)");
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("failing")
    void failsWhereFlinkFails(String expression, @TempDir Path dir) throws IOException {
        String name = "Failing" + failing().toList().indexOf(expression);
        Build.compile(Map.of(name, spec(List.of(expression), "native")));
        assertThatThrownBy(() -> Jobs.run(name, dir)).hasMessageContaining(name + ".yaml:15: " + expression);
        Table table = flink(List.of(expression));
        assertThatThrownBy(() -> CollectionUtil.iteratorToList(table.execute().collect()))
                .isInstanceOf(RuntimeException.class);
    }

    private static String shown(JsonNode value, Object like) {
        if (value.isContainerNode()) {
            List<String> parts = new ArrayList<>();
            value.forEach(part -> parts.add(shown(part, null)));
            return parts.toString();
        }
        if (!value.isNull() && (like instanceof Double || like instanceof Float)) {
            return shown(
                    like instanceof Float
                            ? (double) Float.parseFloat(value.asText())
                            : Double.parseDouble(value.asText()));
        }
        return value.isBigDecimal() ? value.decimalValue().toPlainString() : value.asText();
    }

    /** JSON has no negative zero. */
    private static String shown(Object value) {
        if (value instanceof Double || value instanceof Float) {
            return String.valueOf(((Number) value).doubleValue() + 0.0);
        } else if (value instanceof BigDecimal decimal) {
            return decimal.toPlainString();
        } else if (value instanceof LocalDateTime time) {
            return time.toInstant(ZoneOffset.UTC).toString();
        } else if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        } else if (value instanceof Row row) {
            return shown(
                    IntStream.range(0, row.getArity()).mapToObj(row::getField).toArray());
        } else if (value instanceof Map<?, ?> map) {
            return shown(new TreeMap<>(map).values().toArray());
        }
        return value instanceof Object[] array
                ? Stream.of(array).map(ExpressionTest::shown).toList().toString()
                : String.valueOf(value);
    }
}
