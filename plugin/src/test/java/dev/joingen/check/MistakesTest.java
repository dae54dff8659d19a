package dev.joingen.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.Specs;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.generate.Generator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each mistake is reported once, at its place, in words that name its cause. */
class MistakesTest {
    @Test
    void anErrorShowsItsLineACaretAndAHint() {
        assertThat(Specs.messages(Specs.generate(Specs.with("id: order_id", "id: orderid"))))
                .isEqualTo("""
                src/main/joins/pay.yaml:14:14: payments has no field 'orderid'
                   14 |   keys: {id: orderid}
                      |              ^^^^^^^
                      did you mean 'order_id'?""");
    }

    @Test
    void allErrorsAreReportedTogether() {
        String spec = Specs.with("delay: 5s", "delay: 5")
                .replace("rate: double", "rate: dubble")
                .replace("[id, paid_at]", "[idd, rate]");
        Generator.Generated generated = Specs.generate(spec);
        assertThat(generated.diagnostics()).extracting(one -> one.span().line()).containsExactly(3, 4, 17);
        assertThat(generated.sources()).isEmpty();
    }

    @Test
    void aSinkThatASourcesPatternFindsIsRefused() {
        String spec = """
            inputs:
              orders: {fields: {id: int}, source: {kafka: '${STAGE}-orders-.*', servers: k}}
            output: {from: orders, sink: {kafka: '${STAGE}-orders-all', servers: k}}
            """;

        assertThat(Specs.messages(Specs.generate(spec))).contains("3:30: the pattern of orders finds this topic too");
        assertThat(Specs.generate(spec.replace("-orders-.*", "-orders.all")).errors())
                .isZero();
        assertThat(Specs.generate(spec.replace("-orders-all", "-all-orders")).errors())
                .isZero();
        assertThat(Specs.generate(spec.replace("all', servers: k", "all', servers: other"))
                        .errors())
                .isZero();
    }

    @Test
    void changesAfterAnExportNeedAPrimaryKey() {
        String spec = """
            inputs:
              orders: {fields: {id: int}, source: [{file: export.csv}, {kafka: orders, servers: k, format: debezium-json}]}
            output: {from: orders}
            """;

        assertThat(Specs.messages(Specs.generate(spec)))
                .contains("2:40: a row that is both in this export and among the changes");
        assertThat(Specs.generate(spec.replace("source:", "primary_key: [id], source:"))
                        .errors())
                .isZero();
    }

    @Test
    void aPasswordInTheLineIsHidden() {
        String messages = Specs.messages(
                Specs.generate(Specs.with("{file: orders.csv}", "{file: orders.csv, password: hunter2}")));
        assertThat(messages).contains("no key 'password'").doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/mistakes.txt", delimiterString = " ¦ ", quoteCharacter = '§')
    void aMistakeInTheSpecIsNamedAtItsPlace(String sound, String wrong, String place, String words) {
        assertOneError(Specs.with(sound, wrong == null ? "" : wrong), place, words);
    }

    @ParameterizedTest
    @CsvFileSource(resources = "/expression-mistakes.txt", delimiterString = " ¦ ", quoteCharacter = '§')
    void aMistakeInAnExpressionIsNamedAtItsPlace(String expression, String marked, String words) {
        Generator.Generated generated =
                Specs.generate(Specs.with("select: [id, paid_at]", "select:\n    - >-\n      " + expression));
        assertThat(generated.diagnostics()).singleElement().satisfies(error -> {
            assertThat(error.render()).contains(words);
            assertThat(error.span().text()).contains(marked);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            unbounded: {ttl: 1d}                                     | interval: {from: 0, to: 1s}        | needs time
            window: {type: session, gap: 1h}, strategy: union        | temporal: {}                       | would be late for the temporal step
            temporal: {}                                             | interval: {from: 0, to: 1s, of: b} | cannot be measured from 'b'
            type: left, emit: early, interval: {from: 0, to: 1s}     | temporal: {}                       | which a result with emit: early does not have
            emit: append, unbounded: {ttl: 1d}                       | interval: {from: 0, to: 1s}        | needs time
            unbounded: {ttl: 1d}                                     | emit: append, unbounded: {ttl: 1d} | the result so far changes
            temporal: {}                                             | type: full, lookup: {}             | inner, left, semi or anti
            """)
    void aMistakeInAChainIsNamedAtItsPlace(String first, String second, String words) {
        String spec = """
                inputs:
                  a: &input {fields: {k: int, t: timestamp}, time: {field: t}}
                  b: *input
                  c: *input
                join:
                  - {left: a, right: b, keys: [k], %s}
                  - {right: c, keys: {a.k: k}, %s}
                """.formatted(first, second);
        assertOneError(spec, "", words);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'jdbc:postgresql://db/x', password: hunter2",
                "'jdbc:postgresql://db/x?password=hunter2'",
                "'jdbc:x://me:hunter2@db/x'"
            })
    void aPasswordCannotBeWrittenIntoASpec(String source) {
        String spec = Specs.with("{file: payments.jsonl}", "{table: t, jdbc: " + source + "}")
                .replace("interval: {from: 0s, to: 15m}", "lookup: {}");
        assertThat(Specs.messages(Specs.generate(spec)))
                .contains("would be in the generated code")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @CsvSource({"temporal: {}, holds versions", "lookup: {}, no order to dedupe"})
    void versionsAndTablesCannotBeDeduplicated(String bound, String words) {
        String spec = Specs.with("{field: paid_at}", "{field: paid_at}\n    dedupe: {by: [code], within: 1h}");
        assertOneError(spec.replace("interval: {from: 0s, to: 15m}", bound), "6:3", words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {kafka: p, servers: s}                                         | lookup: {}                  | by their primary_key, and it has none
            {kafka: p, servers: s, group: g, start: committed};primary_key: code | lookup: {}            | a table is read from its beginning
            {file: p, watch: 1s};primary_key: code                         | lookup: {}                  | does not tell when that is
            {jdbc: 'jdbc:x', table: t};primary_key: code                   | lookup: {}                  | it has no changes to follow
            {file: p};primary_key: code                                    | lookup: {cache: {rows: 1}}  | the lookup has no cache
            {file: p};primary_key: code                                    | lookup: {};strategy: sql    | cannot run lookups in a changing table
            {file: p};primary_key: code                                    | temporal: {}                | must read all of that, and nothing else
            {file: p, format: maxwell-json};events: insert;primary_key: code | temporal: {}              | with events it only appends
            """)
    void aMistakeAboutAChangingTableIsNamed(String source, String bound, String words) {
        String spec = Specs.with("{file: payments.jsonl}", source.replace(";", "\n    "))
                .replace("interval: {from: 0s, to: 15m}", bound.replace(";", "\n  "));

        assertThat(Specs.messages(Specs.generate(spec))).contains(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            time: {field: t}                  | a | temporal: {ttl: 1d}         | temporal: {}                | those of a only append
            time: {field: t}, primary_key: k  | a | temporal: {}, strategy: sql | temporal: {}                | cannot run temporal joins whose left rows change
            time: {field: t}, primary_key: k  | a | temporal: {}                | interval: {from: 0, to: 1s} | takes rows that only append, and a changes
            time: {field: t}, primary_key: k  | a | lookup: {}                  | interval: {from: 0, to: 1s} | takes rows that only append, and a changes
            time: processing, primary_key: k  | a | temporal: {}                | lookup: {}                  | needs their event time
            primary_key: k                    | a | temporal: {}                | lookup: {}                  | a needs a time
            time: {field: t}, primary_key: k  | v | temporal: {}                | lookup: {}                  | select the time field
            time: {field: t}, primary_key: k  | v | lookup: {}                  | temporal: {}                | select the time field
            """)
    void aMistakeAboutChangingLeftRowsIsNamed(String input, String left, String first, String second, String words) {
        String spec = """
                inputs:
                  a: {fields: {k: int, t: timestamp}, %s}
                  b: &input {fields: {j: int, u: timestamp}, time: {field: u}}
                  c: *input
                views: {%s}
                join:
                  - {left: %s, right: b, keys: {k: j}, %s}
                  - {right: c, keys: {k: j}, %s}
                allow: [ttl-forever]
                """.formatted(input, left.equals("v") ? "v: {from: a, select: [k]}" : "", left, first, second);
        assertOneError(spec.replace("views: {}", ""), "", words);
    }

    @Test
    void limitsAreRefusedClearly() {
        assertOneError(Specs.SOUND + "#".repeat(SourceFile.MOST_CHARS), "1:1", "longer than the limit");
        assertOneError(
                Specs.SOUND + "  where: " + "(".repeat(41) + "id" + ")".repeat(41),
                "18:50",
                "deeper than the limit of 40");
        assertOneError(Specs.SOUND + "  where: id" + " + 1".repeat(300), "18:10", "more than 200 operations");
        assertOneError(
                Specs.SOUND + "  where: " + "NULLIF(".repeat(30) + "TRUE" + ", TRUE)".repeat(30),
                "18:10",
                "limit of 4000 parts");
        String fields =
                IntStream.range(0, 600).mapToObj(i -> "f" + i + ": int, ").collect(joining());
        assertOneError(Specs.with("code: string,", fields), "2:3", "the limit is 600 fields");
        String bomb = IntStream.range(1, 12)
                .mapToObj(i -> "x-%d: &a%1$d [%s]\n".formatted(i, ("*a" + (i - 1) + ",").repeat(9)))
                .collect(joining("", "x-0: &a0 x\n", ""));
        assertThat(Specs.messages(Specs.generate(bomb))).contains("aliases expand the spec beyond the limit");
    }

    @Test
    void twoSpecsCannotGiveOneClass() {
        List<SourceFile> specs =
                List.of(new SourceFile("a/pay.yaml", Specs.SOUND), new SourceFile("b/pay.yml", Specs.SOUND));
        assertThat(Specs.messages(new Generator("p", "test").generate(specs)))
                .startsWith("b/pay.yml:1:1: the class PayJoin also comes from a/pay.yaml");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{kafka: o, servers: k, properties: {ssl.key.password: hunter2}}",
                "{kafka: o, servers: k, properties: {ssl.keystore.key: '${KEY:hunter2}'}}",
                "{kafka: o, servers: k, properties: {sasl.jaas.config: 'Plain required username=\"me\" password=\"hunter2\";'}}",
                "{kafka: o, servers: k, format: avro-confluent, registry: {url: 'http://r', user: me, password: hunter2}}",
                "{connector: s3, options: {s3.secret-key: hunter2}}",
                "{connector: jdbc, options: {url: 'jdbc:x://db;pwd=hunter2'}}",
                "{connector: http, options: {api.token:\\n       hunter2}}"
            })
    void aSecretPropertyCannotBeWrittenIntoASpec(String source) {
        assertThat(Specs.messages(Specs.generate(Specs.with("{file: orders.csv}", source))))
                .contains("would be in the generated code")
                .doesNotContain("hunter2");
    }

    private static void assertOneError(String spec, String place, String words) {
        Generator.Generated generated = Specs.generate(spec);
        assertThat(Specs.messages(generated))
                .startsWith("src/main/joins/pay.yaml:" + place)
                .contains(words);
        assertThat(generated.errors()).as(Specs.messages(generated)).isOne();
    }
}
