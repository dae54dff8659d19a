package dev.joingen.it.goal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.generate.Generator;
import dev.joingen.it.fixture.Build;
import dev.joingen.testing.Outcome;
import dev.joingen.testing.SurefireReport;
import dev.joingen.testing.TestRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** The specs' own tests: that they pass on every strategy, and what they say when they fail. */
class SpecTestsTest {
    private static final String INPUTS = """
            inputs:
              l:
                fields: {id: int not null, k: string, v: int, t: {type: timestamp, format: epoch-seconds}}
                time: {field: t, delay: 10s}
                filter: id > 0
              r:
                fields: {rid: int not null, k: string, w: int, t: {type: timestamp, format: epoch-seconds}}
                time: {field: t, delay: 10s}
            output: {select: [id, rid], where: id <> 99}
            """;

    private static final String TIMED = """
            tests:
              - name: in time
                steps:
                  - r: {rid: 1, k: a, t: 100}
                  - l: [{id: 1, k: a, t: 105}, {id: 2, k: b, t: 105}]
                  - watermark: 104
                  - expect: %s
                  - watermark: 200
                  - l: {id: 3, k: a, t: 106}
                  - expect: %s
                  - expect_late: [{id: 3}]
                  - expect_late: []
                expect_late: [{input: l, row: {id: 3}}]
            """;

    private static final String CHANGING = """
            tests:
              - name: changes
                steps:
                  - l: {id: 1, k: a, t: 0}
                  - expect: [{_op: +I, id: 1, rid: null}]
                  - r: {rid: 1, k: a, t: 0}
                  - expect: [{_op: -U, rid: null}, {_op: +U, rid: 1}]
                  - expect: [{id: 1, rid: 1}]
                  - r: {_op: -D, k: a}
                expect: [{id: 1, rid: null}]
            """;

    @TempDir
    Path dir;

    private static String spec(String join, String tests) {
        return INPUTS + "join: {left: l, right: r, keys: [k], " + join + "}\n" + tests;
    }

    private List<Outcome> run(Map<String, String> specs) throws IOException {
        Generator.Generated generated = Build.compile(specs);
        return new TestRun(Build.scratch(dir)).run(generated, (plan, test) -> true, "test");
    }

    @Tag("slow")
    @Test
    void testsPassOnEveryStrategy() throws IOException {
        Map<String, String> specs = new HashMap<>();
        String both = "[{id: 1, rid: 1}, {id: 2, rid: null}]";
        for (String strategy : List.of("native", "cogroup", "union", "sql")) {
            specs.put(
                    "TestedWindow" + strategy,
                    spec(
                            "type: left, window: {type: tumbling, size: 1m}, strategy: " + strategy,
                            TIMED.formatted("[]", both)));
        }
        specs.put(
                "TestedIntervalJoin",
                spec("interval: {from: -5s, to: 5s}, strategy: interval-join", TIMED.formatted("[{id: 1}]", "[]")));
        for (String strategy : List.of("native", "sql")) {
            String left = "type: left, strategy: " + strategy;
            specs.put(
                    "TestedInterval" + strategy,
                    spec(left + ", interval: {from: -5s, to: 5s}", TIMED.formatted("[{rid: 1}]", "[{id: 2}]")));
            specs.put("TestedTemporal" + strategy, spec(left + ", temporal: {}", TIMED.formatted("[]", both)));
            specs.put(
                    "TestedUnbounded" + strategy,
                    spec(left + ", unbounded: {ttl: 1d}", CHANGING).replace("  r:\n", "  r:\n    primary_key: [k]\n"));
            specs.put(
                    "TestedLookup" + strategy,
                    spec(
                            left + ", lookup: {}",
                            "tests: [{name: found, given: {r: {rid: 1, k: a, t: 0}, l: [{id: 1, k: a, t: 0}, {id: 2, t: 0}]}, expect: [{}, {id: 1, rid: 1}]}]"));
        }
        specs.put(
                "TestedArrival",
                spec("window: {type: tumbling, size: 1m}", """
                tests:
                  - name: the clock is the test's
                    steps:
                      - l: {id: 1, k: a}
                      - r: {rid: 1, k: a}
                      - watermark: 1970-01-01T00:01:00Z
                      - r: {rid: 2, k: a}
                    expect: [{rid: 1}]
                """).replace("{field: t, delay: 10s}", "processing"));
        specs.put(
                "TestedChangingTable",
                spec("type: left, lookup: {}", """
                        tests:
                          - name: loaded first, and then followed
                            given: {l: {id: 1, k: a, t: 0}, r: {rid: 1, k: a}}
                            steps:
                              - expect: [{id: 1, rid: 1}]
                              - r: {rid: 2, k: a}
                              - l: {id: 2, k: a, t: 0}
                              - expect: [{id: 2, rid: 2}]
                        """).replace("  r:\n", "  r:\n    primary_key: [k]\n"));
        specs.put("TestedEarly", spec("type: left, interval: {from: 0s, to: 5s}, emit: early", """
                        tests:
                          - name: alone at first
                            steps:
                              - l: {id: 1, k: a, t: 0}
                              - expect: [{_op: +I, id: 1, rid: null}]
                              - r: {rid: 1, k: a, t: 3}
                              - expect: [{_op: -D, rid: null}, {_op: +I, rid: 1}]
                        """));
        specs.put("TestedTypes", """
                inputs:
                  l:
                    fields: {k: short, d: decimal(4,2), f: float, x: double, b: boolean, day: date, raw: bytes, s: string, deep: 'array<map<int,row<a long, b array<int>>>>'}
                  r: {fields: {k: short}}
                join: {type: anti, left: l, right: r, keys: [k], lookup: {}}
                output: {select: [l.*, x + 0.2 AS sum]}
                tests:
                  - name: "every \\"type\\" */ \\\\u000a $L"
                    given: {l: &row {k: 1, d: 1.5, f: NaN, x: 0.1, b: true, day: 2026-01-01, raw: AAE=, s: 'null', deep: [null, {1: {b: [null]}, 2: ~}]}}
                    expect: [{<<: *row, sum: 0.3}]
                """);
        assertThat(run(specs))
                .hasSize(specs.size())
                .allSatisfy(outcome ->
                        assertThat(outcome.message()).as(outcome.suite()).isEmpty());
    }

    @Test
    void aFailureSaysWhyAPairDidNotJoin() throws Exception {
        Map<String, String> joins = Map.of(
                "WhyInterval", "interval: {from: 0s, to: 1m}, condition: v IS NULL OR 10 / v < w",
                "WhyWindow", "window: {type: sliding, size: 1m, slide: 30s}",
                "WhySession", "window: {type: session, gap: 1m}",
                "WhyTemporal", "temporal: {max_age: 1h}");
        List<List<String>> cases =
                """
                WhyInterval | {id: 1, k: a, t: 0}       | {rid: 1, k: a, t: 245}     | r row 1 is 3 minutes 5 seconds past the interval's end for l row 1
                WhyInterval | {id: 1, k: a, t: 1}       | {rid: 1, k: a, t: 0}       | r row 1 is 1 second before the interval's start
                WhyInterval | {id: 1, k: a, t: 0}       | {rid: 1, k: 'a ', t: 0}    | l row 1 and r row 1 differ in the key k = k: a against 'a '
                WhyInterval | {id: 1, k: a, t: 0}       | {rid: 1, t: 0}             | r row 1 has a NULL key
                WhyInterval | {id: 1, k: a, v: 1, t: 0} | {rid: 1, k: a, w: 2, t: 0} | l row 1 and r row 1 fail the condition v IS NULL OR 10 / v < w
                WhyInterval | {id: 0, k: a, t: 0}       | {rid: 1, k: a, t: 0}       | l row 1 does not pass the filter of l
                WhyInterval | {id: 99, k: a, t: 0}      | {rid: 1, k: a, t: 0}       | l row 1 with r row 1 is dropped by where: id <> 99
                WhyInterval | {id: 1, k: a, t: 0}       | {rid: 2, t: 11}, {rid: 1, k: a, t: 0} | r row 2 is late: its time is 1970-01-01T00:00:00Z
                WhyInterval | {id: 1, k: a, v: 0, t: 0} | {rid: 1, k: a, w: 2, t: 0} | the job failed: WhyInterval.yaml:10
                WhyWindow   | {id: 1, k: a, t: 29}      | {rid: 1, k: a, t: 60}      | r row 1, at 1970-01-01T00:01:00Z, is in no window with l row 1
                WhySession  | {id: 1, k: a, t: 0}       | {rid: 1, k: a, t: 61}      | are in different sessions: their key is silent for 1 minute 1 second
                WhyTemporal | {id: 1, k: a, t: 0}       | {rid: 1, k: a, t: 2}       | r row 1 is valid only from 2 seconds after l row 1
                WhyTemporal | {id: 1, k: a, t: 3660}    | {rid: 1, k: a, t: 0}       | r row 1 is 1 minute older than max_age allows
                WhyTemporal | {id: 1, k: a, t: 5}       | {rid: 1, k: a, t: 0}, {rid: 2, k: a, t: 0} | r row 1 has been replaced by r row 2
                """.lines().map(line -> List.of(line.split(" +\\| "))).toList();
        Map<String, String> specs = new HashMap<>();
        joins.forEach((name, join) -> specs.put(name, spec(join, "tests:\n")));
        cases.forEach(one -> specs.merge(
                one.get(0),
                "  - {name: case %d, given: {l: [%s], r: [%s]}, expect: [{rid: 1}]}\n"
                        .formatted(cases.indexOf(one), one.get(1), one.get(2)),
                String::concat));
        specs.merge("WhyWindow", """
                  - {name: 'too <early>', steps: [{l: {id: 1, k: a, t: 0}}, {r: {rid: 1, k: a, t: 0}}, {watermark: 29}, {expect: [{id: 1}]}]}
                  - {name: not late, given: {l: {id: 1, t: 0}}, expect_late: {l: [{id: 1}]}}
                """, String::concat);

        List<Outcome> outcomes = run(specs);
        Map<String, String> messages = outcomes.stream().collect(Collectors.toMap(Outcome::name, Outcome::message));
        cases.forEach(one -> assertThat(messages.get("case " + cases.indexOf(one)))
                .startsWith(one.get(0) + ".yaml:")
                .contains(one.get(3)));
        assertThat(messages.get("too <early>"))
                .contains(
                        "comes out when the watermark reaches 1970-01-01T00:00:29.999Z, but that is at 1970-01-01T00:00:29Z");
        assertThat(messages.get("not late")).contains("the late rows are not as expected\n  - missing     l {id: 1}");

        for (SurefireReport report : SurefireReport.of(outcomes)) {
            report.writeTo(dir);
        }
        Document report = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(dir.resolve("TEST-generated.WhyInterval.spec.xml").toFile());
        assertThat(Stream.of("tests", "failures", "errors").map(report.getDocumentElement()::getAttribute))
                .containsExactly("9", "8", "1");
        assertThat(report.getElementsByTagName("failure").item(0).getTextContent())
                .isEqualTo(messages.get("case 0"));
    }
}
