package dev.joingen.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.Specs;
import dev.joingen.compat.Lock;
import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.generate.Generator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class BlockMistakesTest {
    /** What a test adds begins on line 6. */
    private static final String INPUTS = """
    inputs:
      a: {fields: {k: int, v: int, tags: array<string>, t: timestamp}, time: {field: t}}
      b: {fields: {k: int, w: int, t: timestamp}, time: {field: t}}
    x-interval: &interval {left: a, right: b, keys: [k], interval: {from: 0s, to: 1s}}
    x-unbounded: &unbounded {left: a, right: b, keys: [k], unbounded: {ttl: 1d}}
    """;

    @ParameterizedTest
    @CsvFileSource(resources = "/block-mistakes.txt", delimiterString = " ¦ ", quoteCharacter = '§')
    void aMistakeIsNamedAtItsPlace(String join, String rest, String marked, String words) {
        Generator.Generated generated =
                Specs.generate(INPUTS + (join.equals("-") ? "" : "join: " + join + "\n") + rest.replace("\\n", "\n"));
        assertThat(generated.diagnostics())
                .as(Specs.messages(generated))
                .singleElement()
                .satisfies(error -> {
                    assertThat(error.severity()).isEqualTo(Diagnostic.Severity.ERROR);
                    assertThat(error.span().text()).isEqualTo(marked);
                    assertThat(error.render()).contains(words);
                });
    }

    @Test
    void namesThatBlocksAndFunctionsAddAreStillFreeForFields() {
        Generator.Generated generated = Specs.generate("""
      inputs:
        a: {fields: {map: 'map<string,int>', array: array<int>, current_timestamp: int, order: int, desc: int, to: double, filter: int}}
      output:
        from: a
        group: {by: ['map[''x'']', 'array[1]'], ttl: 1d}
        select: ['map[''x''] m', 'array[1] n', ARRAY_AGG(order ORDER BY desc DESC) o, MAX(FLOOR(to)) p, SUM(current_timestamp + 1) filter]
      """);
        assertThat(Specs.messages(generated)).isEmpty();
        assertThat(generated.plans().get(0).spec().outputs().get(0).columns())
                .extracting(column -> column.name() + " " + column.formula().type())
                .containsExactly("m int", "n int", "o array<int>", "p double", "filter int");
    }

    @Test
    void aChangelogOfGroupsUpsertsByItsKeys() {
        Generator.Generated generated = Specs.generate(
                INPUTS
                        + "join: *unbounded\noutput: {group: {by: [a.k], ttl: 1d}, select: [COUNT(*) n, a.k AS id], sink: {kafka: t, servers: s}}");
        assertThat(generated.plans().get(0).spec().outputs().get(0).primaryKey())
                .containsExactly("id");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    size: 1m           | size: 2m           | group of the view sums
    SUM(v)             | SUM(v + 1)         | aggregates of the view sums
    rows: 1            | rows: 2            | top of the output
    select: [k, total] | select: [total, k] | ranked rows of the output
    COUNT(*) > 1       | COUNT(*) > 2       |
    ttl: 1d            | ttl: 2d            |
    """)
    void theLockStopsWhatSavedGroupsWouldNotSurvive(String from, String to, String fact) {
        String spec = """
      inputs:
        a: {fields: {k: int, v: int, t: timestamp}, time: {field: t}}
      views:
        sums: {from: a, group: {by: [k], window: {type: tumbling, size: 1m}}, having: COUNT(*) > 1, select: [k, SUM(v) AS total]}
      output: {from: sums, select: [k, total], top: {order: [total DESC], rows: 1, ttl: 1d}}
      """;
        SourceFile lock = new SourceFile(
                "joingen.lock", Lock.of(Specs.generate(spec).plans(), "2").text());
        assertThat(Specs.generate(spec.replace(from, to)).against(lock, "2"))
                .hasSize(fact == null ? 0 : 1)
                .allSatisfy(
                        verdict -> assertThat(verdict.render()).contains("breaks the savepoints", "'" + fact + "'"));
    }
}
