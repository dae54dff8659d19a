package dev.joingen.it.expression;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.it.fixture.Build;
import dev.joingen.it.fixture.Jobs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Expressions near the limits compile, and give the right value. */
class LongExpressionTest {
    private static final String SPEC = """
            inputs:
              l:
                fields: {id: int, s: string}
                filter: %1$s
                source: {file: '${dir}/in.csv'}
              r: {fields: {k: {type: int, from: id}}, source: {file: '${dir}/in.csv'}}
            join: {left: l, right: r, keys: {id: k}, unbounded: {ttl: forever}, condition: "%1$s", strategy: %2$s}
            output:
              select: [id, "%1$s AS wanted"]
              sink: {file: '${dir}/rows'}
            """;

    private static String many(int count, String term, String between) {
        return IntStream.range(0, count)
                .mapToObj(n -> term.replace("#", Integer.toString(n)))
                .collect(joining(between));
    }

    static Stream<Arguments> forms() {
        return Stream.of(
                Arguments.of("OrInGroups", many(40, "(" + many(30, "id = #", " OR ") + " OR id = 599)", " OR ")),
                Arguments.of("OrOfCalls", many(700, "LOWER(s) = 'a#'", " OR ")),
                Arguments.of("OrThatThrows", many(600, "id / 1 = #", " OR ")),
                Arguments.of("And", many(900, "id <> 1#", " AND ")),
                Arguments.of("In", "id IN (" + many(900, "#", ", ") + ")"),
                Arguments.of("Case", "CASE " + many(700, "WHEN id = # THEN TRUE", " ") + " END"),
                Arguments.of("Coalesce", "COALESCE(" + many(2_000, "id", ",") + ") < 900"));
    }

    @Test
    void hundredsOfAlternativesCompileAndGiveTheirValue(@TempDir Path dir) throws Exception {
        check("Or", many(900, "id = #", " OR "), "native", dir);
    }

    @Tag("slow")
    @ParameterizedTest(name = "{0}")
    @MethodSource("forms")
    void soDoesEveryOtherForm(String name, String expression, @TempDir Path dir) throws Exception {
        check(name, expression, "native", dir);
    }

    private static void check(String name, String expression, String strategy, Path dir) throws Exception {
        Build.compile(Map.of("Long" + name, SPEC.formatted(expression, strategy)));
        Files.writeString(dir.resolve("in.csv"), "id,s\n599,a599\n1899,a1899\n,\n");
        Jobs.run("Long" + name, dir);
        assertThat(Jobs.lines(dir.resolve("rows"))).containsExactly("{\"_op\":\"+I\",\"id\":599,\"wanted\":true}");
    }

    @Test
    @Tag("slow")
    void hundredsOfTermsArePlannedInSql(@TempDir Path dir) throws Exception {
        check("OrInSql", many(900, "id = #", " OR "), "sql", dir);
    }
}
