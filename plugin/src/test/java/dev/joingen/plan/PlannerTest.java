package dev.joingen.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.Specs;
import dev.joingen.generate.Generator;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
    private static final String CHAIN = """
        x-input: &input {fields: {k: int, v: int, t: timestamp}, time: {field: t}}
        inputs: {a: *input, b: *input, c: *input}
        join:
          - {left: a, right: b, keys: [k], %s}
          - {right: c, keys: {a.k: k}, %s}
        output: {select: [b.v]}
        """;

    private static Plan plan(String spec) {
        Generator.Generated generated = Specs.generate(spec);
        assertThat(generated.errors()).as(Specs.messages(generated)).isZero();
        return generated.plans().get(0);
    }

    @Test
    void stampsDedupesGatesAndOutputsAreNodes() {
        Plan plan = plan(CHAIN.formatted("lookup: {}", "interval: {from: 0s, to: 1s}")
                .replace("a: *input", "a: {<<: *input, dedupe: {by: [k], within: 1m}}")
                .replace("c: *input", "c: {fields: {k: int}, time: processing}")
                .replace("output: {select: [b.v]}", "outputs: {x: {select: [a.v]}, y: {select: [b.v]}}"));
        assertThat(plan.nodes())
                .extracting(node -> node.getClass().getSimpleName().replace("Node", ""))
                .containsExactly(
                        "Scan", "Dedupe", "Gate", "Scan", "Join", "Scan", "Stamp", "Join", "Select", "Output", "Select",
                        "Output");
        assertThat(plan.nodes())
                .allSatisfy(node -> assertThat(
                                plan.nodes().subList(0, plan.nodes().indexOf(node)))
                        .containsAll(node.inputs()));
    }

    /** The columns are what the join and the output have besides, and whether updates are folded. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        type: left             | primary_key: [id]                  | true
        type: inner            | primary_key: [id, k]               | true
        strategy: sql          | primary_key: [id]                  | false
        condition: a.v > b.v   | primary_key: [id]                  | false
        type: left             | primary_key: [id], where: a.v > 0  | false
        type: left             | primary_key: [id, v]               | false
        """)
    void updatesAreFoldedOnlyWhereTheSinkGetsTheSameKeys(String join, String output, boolean folds) {
        Plan plan = plan("""
            inputs:
              a: {fields: {id: int not null, k: int not null, v: int not null}, primary_key: [id], source: {file: a.csv}}
              b: {fields: {k: int not null, v: int}, primary_key: [k], source: {file: b.csv}}
            join: {left: a, right: b, keys: [k], unbounded: {ttl: 1d}, %s}
            output: {select: [a.id, a.k, a.v, b.v AS w], sink: {kafka: out, servers: 'localhost:9092', format: json}, %s}
            """.formatted(join, output));
        assertThat(Folding.suits(plan)).isEqualTo(folds);
    }

    @Test
    void aStepsResultHasOnlyWhatLaterStepsUse() {
        Plan plan = plan(CHAIN.formatted("interval: {from: 0s, to: 1s}", "interval: {from: 0s, to: 1s}"));
        assertThat(plan.steps().get(0).result().components())
                .extracting(RecordPlan.Component::name)
                .containsExactly("a_k", "b_v", "time");
    }

    /** The columns are the first step, its lag, and what a node must add to what the step's operator holds back. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        interval: {from: -7s, to: 5s}                          | 5000 |    0 |
        interval: {from: -7s, to: 5s}, type: full              | 7000 |    0 |
        interval: {from: -7s, to: 5s}                          | 5000 | 2000 | , of: b
        interval: {from: -7s, to: 5s}, match: first            | 5000 | 7000 | , of: b
        interval: {from: -7s, to: -5s}                         |    0 |    0 |
        interval: {from: -7s, to: 5s}, strategy: interval-join | 5000 | 5000 |
        window: {type: tumbling, size: 10s}                    | 9999 | 9999 |
        """)
    void theWatermarkIsHeldBackByWhatAResultCanLag(String first, long lag, long added, String origin) {
        Plan plan =
                plan(CHAIN.formatted(first, "interval: {from: 0s, to: 1s%s}".formatted(Objects.toString(origin, ""))));
        assertThat(plan.steps().get(0).relation().traits().lag()).hasMillis(lag);
        assertThat(((HoldBackNode) plan.steps().get(1).leftNode()).length()).hasMillis(added);
    }
}
