package dev.joingen.it.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import dev.joingen.it.fixture.RandomJoin;
import dev.joingen.model.JavaNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.WrappingFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.operators.AbstractUdfStreamOperator;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each strategy runs on the stock operator that it names, and none changes a result. */
class StrategyTest {
    private static final String WINDOW = "window: {type: tumbling, size: 1m}";
    private static final String INTERVAL = "interval: {from: -1m, to: 1m}";
    private static final String INPUTS = """
            inputs:
              a: &input
                fields: {id: int, k: string, i: int, d: decimal(4,1), s: string, tags: array<int>, t: timestamp}
                time: {field: t}
                source: {file: '${dir}/a.csv'}
              b: {<<: *input, source: {file: '${dir}/b.csv'}}
            """;

    private static String spec(String step, String select) {
        return INPUTS + "join: {left: a, right: b, keys: [k], " + step + "}\noutput: {select: [" + select
                + "], sink: {file: '${dir}/rows'}}\n";
    }

    /** Returns the name of its classes. */
    private static String compiled(String strategy, String step) throws IOException {
        String name = "Graph" + Integer.toHexString((strategy + step).hashCode());
        Build.compile(Map.of(name, spec(step + ", strategy: " + strategy, "a.id")));
        return name;
    }

    static Stream<Arguments> operators() {
        // The condition compares the times once more, which must not make the join an unbounded one.
        String third = ", condition: a.t < b.t";
        return Stream.of(
                Arguments.of("native", WINDOW, "generated.support.operator.window.TumblingJoinOperator"),
                Arguments.of("cogroup", WINDOW, "windowing.WindowOperator CoGroupWindowFunction"),
                Arguments.of("union", WINDOW, "windowing.WindowOperator PairByTag"),
                Arguments.of("interval-join", INTERVAL, "co.IntervalJoinOperator"),
                Arguments.of("sql", WINDOW + third, "WindowJoinOperator"),
                Arguments.of("sql", WINDOW + ", type: anti, condition: a.i = 1 OR b.i = 2", "WindowJoinOperator"),
                Arguments.of("sql", INTERVAL + third + ", type: full", "RowTimeIntervalJoin"),
                Arguments.of("sql", "temporal: {}", "TemporalRowTimeJoinOperator"),
                Arguments.of("sql", "unbounded: {ttl: {a: 1h, b: forever}}", "StreamingJoinOperator"));
    }

    @ParameterizedTest
    @MethodSource("operators")
    void theJobGraphHasTheNamedOperator(String strategy, String step, String classes) throws Exception {
        String name = compiled(strategy, step);
        assertThat(operators(name, "A", "B"))
                .filteredOn(operator -> operator.matches(".*(JoinOperator|WindowOperator|IntervalJoin).*"))
                .singleElement()
                .asString()
                .contains(classes.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource({"a.k, 1", "b.k, 1", "b.s, 2"})
    void unionStepsOnOneKeyAreOneOperator(String key, int count) throws Exception {
        String name = "Fused" + JavaNames.upperCamel(key.replace(".", ""));
        Build.compile(Map.of(name, INPUTS + """
                  c: *input
                join:
                  - {left: a, right: b, keys: [k], %s, strategy: union}
                  - {right: c, keys: {%s: k}, %1$s, strategy: union}
                """.formatted(WINDOW, key)));
        assertThat(operators(name, "A", "B", "C"))
                .filteredOn(operator -> operator.contains("WindowOperator"))
                .hasSize(count);
    }

    /** For each operator of the join, its class and those of the functions within it. */
    private static List<String> operators(String name, String... inputs) throws ReflectiveOperationException {
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(2);
        join(name, streams(env, name, inputs));
        List<String> operators = new ArrayList<>();
        for (StreamNode node : env.getStreamGraph().getStreamNodes()) {
            if (node.getOperatorFactory() instanceof SimpleOperatorFactory<?> factory) {
                StringBuilder classes =
                        new StringBuilder(factory.getOperator().getClass().getName());
                Object function = factory.getOperator() instanceof AbstractUdfStreamOperator<?, ?> udf
                        ? udf.getUserFunction()
                        : null;
                while (function != null) {
                    classes.append(' ').append(function.getClass().getName());
                    function = function instanceof WrappingFunction<?> wrapper ? wrapper.getWrappedFunction() : null;
                }
                operators.add(classes.toString());
            }
        }
        return operators;
    }

    @ParameterizedTest
    @MethodSource("operators")
    void aJobCanUseOneJoinTwice(String strategy, String step) throws Exception {
        String name = compiled(strategy, step);
        StreamExecutionEnvironment env = StreamExecutionEnvironment.createLocalEnvironment(2);
        List<Object> streams = streams(env, name, "A", "B");
        Class<?> options = Class.forName("generated.support.join.JoinOptions");
        for (String prefix : List.of("one", "two")) {
            Object defaults = options.getMethod("defaults").invoke(null);
            Object prefixed = options.getMethod("withUid", String.class).invoke(defaults, prefix);
            join(name, Stream.concat(streams.stream(), Stream.of(prefixed)).toList());
        }
        List<String> uids = env.getStreamGraph().getStreamNodes().stream()
                .flatMap(node -> Stream.ofNullable(node.getTransformationUID()))
                .toList();
        assertThat(uids).doesNotHaveDuplicates().allMatch(uid -> uid.startsWith("one.") || uid.startsWith("two."));
        assertThat(uids).filteredOn(uid -> uid.startsWith("two.")).isNotEmpty().hasSize(uids.size() / 2);
    }

    private static List<Object> streams(StreamExecutionEnvironment env, String name, String... inputs)
            throws ReflectiveOperationException {
        List<Object> streams = new ArrayList<>();
        for (String input : inputs) {
            streams.add(empty(env, (TypeInformation<?>)
                    Class.forName("generated." + name + input).getField("TYPE").get(null)));
        }
        return streams;
    }

    private static void join(String name, List<Object> arguments) throws ReflectiveOperationException {
        Class<?>[] parameters = arguments.stream()
                .map(argument -> argument instanceof DataStream ? DataStream.class : argument.getClass())
                .toArray(Class<?>[]::new);
        Class.forName("generated." + name + "Join")
                .getMethod("join", parameters)
                .invoke(null, arguments.toArray());
    }

    private static <T> DataStream<T> empty(StreamExecutionEnvironment env, TypeInformation<T> type) {
        return env.fromSequence(0, 0).<T>flatMap((number, out) -> {}, type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"native", "cogroup", "union", "sql"})
    void aKeyThatRepeatsOnOneSideIsNoMatch(String strategy, @TempDir Path dir) throws Exception {
        write(dir, "1,twice,,,,\n2,twice,,,,\n3,thrice,,,,\n4,thrice,,,,", "9,thrice,,,,");
        assertThat(run("Repeats", strategy, WINDOW + ", type: left", "a.id, b.id AS b", dir))
                .containsExactlyInAnyOrder("1,null", "2,null", "3,9", "4,9");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"native", "cogroup", "union", "interval-join", "sql"})
    void expressionsGiveTheSameValuesAndFailures(String strategy, @TempDir Path dir) throws Exception {
        String bound = strategy.equals("interval-join") ? INTERVAL : WINDOW;
        // Row 3 would divide by zero, but it has no partner, so no strategy may try.
        write(dir, "1,k,2147483647,999.5,a.c,[7]\n2,k,-7,0.1,abc,\n3,alone,0,,,", "9,k,2,,,");
        String condition = ", condition: \"14 / a.i <> 5 AND a.s NOT LIKE '' AND (a.s LIKE 'a.%' OR a.i / b.i = -3)\"";
        String select =
                "a.i + b.i AS sum, ROUND(a.d) AS r, CAST(a.d AS DECIMAL(2,1)) AS c, 'a.tags[1] AS tag', CAST(a.t AS DATE) AS day";
        assertThat(run("Values", strategy, bound + condition, select, dir))
                .containsExactlyInAnyOrder("-2147483647,1000,null,7,1969-12-31", "-5,0,0.1,null,1969-12-31");
        assertThat(run("Wraps", strategy, bound + ", condition: a.i + b.i < 0 AND a.d > b.i", "a.id", dir))
                .containsExactly("1");

        write(dir.resolve("fails"), "1,k,0,,,", "9,k,2,,,");
        assertThatThrownBy(() -> Jobs.run("Values" + JavaNames.upperCamel(strategy), dir.resolve("fails")))
                .hasMessageContaining(".yaml:7: 14 / a.i");
    }

    private static void write(Path dir, String a, String b) throws IOException {
        String header = "id,k,i,d,s,tags,t\n";
        Build.write(dir.resolve("a.csv"), header + a.replaceAll("(?m)$", ",1969-12-31T23:59:30Z"));
        Build.write(dir.resolve("b.csv"), header + b.replaceAll("(?m)$", ",1969-12-31T23:59:40Z"));
    }

    private static List<String> run(String prefix, String strategy, String step, String select, Path dir)
            throws Exception {
        String name = prefix + JavaNames.upperCamel(strategy);
        Build.compile(
                Map.of(name, spec(step + ", strategy: " + strategy, select).replace("/rows", "/" + prefix)));
        Jobs.run(name, dir);
        return Jobs.rows(dir.resolve(prefix)).stream().map(RandomJoin::shown).toList();
    }
}
