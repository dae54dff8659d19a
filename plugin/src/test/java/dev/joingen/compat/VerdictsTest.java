package dev.joingen.compat;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joingen.Specs;
import dev.joingen.diagnostic.Diagnostic;
import dev.joingen.diagnostic.SourceFile;
import dev.joingen.generate.Generator;
import dev.joingen.model.Strategy;
import dev.joingen.spec.Workspace;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the lock says of each kind of change. Real savepoints bear the verdicts out in the integration tests. */
class VerdictsTest {
    private static final String APPENDING = Specs.with("[id, paid_at]", "[id, total, orders.code]");
    private static final Map<String, String> SPECS = Map.of(
            "appending",
            APPENDING,
            "framed",
            """
                inputs:
                  a: &rows {fields: {k: int, v: int, t: timestamp}, time: {field: t}}
                  b: *rows
                output: {union: [a, b], over: {by: [k], rows: 3, ttl: 1d}, select: [v, SUM(v) AS total]}
                """,
            "merged",
            """
                inputs:
                  a: &rows {fields: {k: int, v: int}, primary_key: [k]}
                  b: *rows
                output: {union: [a, b], group: {by: [v], ttl: forever}, select: [v, COUNT(*) AS n]}
                """,
            "sql",
            APPENDING.replace("type: left", "type: left\n  strategy: sql"),
            "rolling",
            APPENDING + "  sink: {file: out, roll: {every: 1h}}\n",
            "unjoined",
            """
                inputs:
                  a: {fields: {k: int, t: timestamp}, time: {field: t}, source: {kafka: a, servers: k}}
                output: {from: a, sink: {file: out, partition_by: [k]}}
                """,
            "tables",
            """
                inputs:
                  a: {fields: {k: int, j: int, v: int}, primary_key: [k, j], source: {catalog: {type: paimon, warehouse: here}, table: a, changelog: true}}
                  b: {fields: {k: int, w: int}, source: {connector: kafka, options: {topic: b, format: json}}}
                join: {left: a, right: b, keys: [k], unbounded: {ttl: 1d}}
                output: {select: [a.k, j, v], primary_key: [k, j], sink: {catalog: {type: iceberg}, table: c}}
                """,
            "versioned",
            APPENDING
                    .replace("interval: {from: 0s, to: 15m}", "temporal: {ttl: 1d}")
                    .replace("    source: {file: orders", "    primary_key: [id]\n    source: {file: orders"),
            "counted",
            APPENDING.replace("interval: {from: 0s, to: 15m}", "unbounded: {ttl: 1d}"),
            "keyed",
            APPENDING
                    .replace("interval: {from: 0s, to: 15m}", "unbounded: {ttl: 1d}")
                    .replace("    source: {file: orders", "    primary_key: [id]\n    source: {file: orders"));

    private static SourceFile lock(String spec) {
        return new SourceFile(
                "joingen.lock", Lock.of(Specs.generate(spec).plans(), "2.2.0").text());
    }

    private static Generator.Generated generate(String spec, SourceFile lock) {
        return new Generator("com.acme", "test")
                .generate(List.of(new SourceFile("pay.yaml", spec)), lock, Workspace.EMPTY);
    }

    private static String errors(String spec, SourceFile lock, String flink) {
        Generator.Generated generated = generate(spec, lock);
        assertThat(generated.errors()).as(Specs.messages(generated)).isZero();
        return generated.against(lock, flink).stream()
                .filter(one -> one.severity() == Diagnostic.Severity.ERROR)
                .map(Diagnostic::render)
                .collect(joining("\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            appending | delay: 5s          | delay: 1m, idle: 1m                      |
            appending | to: 15m            | to: 900 seconds                          |
            appending | {id: order_id}     | {orders.id: payments.order_id}           |
            appending | orders.code]       | orders.code, rate, tags]                 |
            appending | total, orders.code | total + 1 AS more                        |
            appending | rate: double       | rate: string                             |
            appending | output:            | output:\\n  sink: {file: out}            |
            appending | type: left         | type: left\\n  condition: total > 1      |
            appending | to: 15m            | to: 16m                                  |
            appending | interval: {from: 0s, to: 15m} | window: {type: tumbling, size: 15m} | 15:3: this change breaks the savepoints of Pay: 'step 1 bound'
            sql       | to: 15m            | to: 16m                                  | 'step 1 bound'
            appending | {id: order_id}     | {id + 1: order_id}                       | 'step 1 keys'
            appending | type: left         | type: full                               | 'step 1 type' was left, and is now full
            appending | type: left         | type: left\\n  strategy: sql             | 'step 1 strategy' was native
            versioned | ttl: 1d            | ttl: 2d                                  |
            versioned | orders.code]       | orders.code, rate]                       |
            versioned | ttl: 1d            | ttl: forever                             | 'step 1 expiry'
            versioned | ttl: 1d            | ttl: 1d, max_age: 1h                     | 'step 1 bound'
            versioned | type: left         | type: left\\n  condition: total > 1      | 'step 1 condition'
            appending | payments           | refunds                                  | was orders with payments, and is now orders with refunds
            appending | decimal(10,2)      | decimal(12,2)                            | keep the type, and CAST in select
            appending | code: string, tot  | code: string not null, tot               | 'step 1 keeps orders.code'
            appending | total              | sum                                      | if it is orders.total by another name
            appending | type: left         | type: left\\n  emit: early               | 'step 1 type' was left, and is now left, emit early
            appending | {id: order_id}     | [code]\\n  nulls: match                  | 'step 1 keys'
            appending | placed_at: timestamp | placed_at: timestamp(6)                | 'time of orders' was placed_at, and is now placed_at timestamp(6)
            appending | delay: 5s          | delay: 5s, idle: 1m, when_idle: advance  |
            appending | placed_at          | made_at                                  | 'time of orders'
            appending | {file: orders.csv} | {kafka: orders, servers: k}              | 'source of orders' was file, and is now kafka orders
            appending | output:            | job: {max_parallelism: 64}\\noutput:     | 'max_parallelism' is new
            appending | output:            | name: Paid\\noutput:                     | has com.acme.Pay and not com.acme.Paid
            sql       | delay: 5s          | delay: 1m                                |
            sql       | orders.code]       | orders.code, rate]                       | on sql
            sql       | type: left         | type: left\\n  condition: total > 1      | 'step 1 query' was condition=none, and is now condition=GREATER(orders.total, 1)
            counted   | ttl: 1d            | ttl: 2d                                  |
            counted   | ttl: 1d            | ttl: forever                             | 'step 1 expiry'
            counted   | orders.code]       | orders.code, rate]                       | without a primary key
            keyed     | orders.code]       | orders.code, rate]                       |
            keyed     | total, orders.code | total                                    |
            keyed     | orders.code]       | orders.code, COALESCE(rate, 0) AS r]     | 'column r'
            keyed     | orders.code]       | orders.code, total AS again]             | 'column again'
            keyed     | type: left         | type: left\\n  condition: total > 1      | would not be taken back
            keyed     | primary_key: [id]  | primary_key: [code]                      | 'primary key of orders'
            framed    | ttl: 1d            | ttl: forever                             |
            framed    | [a, b]             | [b, a, a]                                |
            framed    | SUM(v) AS total    | SUM(v) + v AS total                      |
            framed    | rows: 3            | rows: 4                                  | 'over of the output'
            framed    | SUM(v)             | LAG(v)                                   | 'aggregates of the output'
            framed    | by: [k]            | by: [k + 1]                              | 'over of the output'
            merged    | [a, b]             | [b, a]                                   |
            rolling   | , roll: {every: 1h} | , format: csv                           |
            rolling   | {file: out, roll: {every: 1h}} | {kafka: out, servers: k}     | First deploy it without roll
            tables    | format: json       | format: json, scan.parallelism: 2        |
            tables    | [a.k, j, v]        | [v, a.k, j]                              |
            tables    | [a.k, j, v]        | [j, a.k, v]                              | 'primary key of the output in the order' was k long, j long, and is now j long, k long
            unjoined  | partition_by: [k]  | partition_by: [k], success_file: 1h      | 'time of a' is new
            tables    | topic: b           | topic: c                                 | 'table of b' was topic=b
            tables    | warehouse: here    | warehouse: there                         | 'table of a'
            tables    | v: int             | v: int, more: int                        | 'columns of a'
            tables    | type: iceberg      | type: paimon                             | 'connector of output'
            merged    | [a, b]             | [a, b, a]                                | 'union of the output'
            """)
    void eachChangeGetsItsVerdict(String name, String before, String after, String words) {
        String spec = SPECS.get(name);
        assertThat(spec).contains(before);
        String errors = errors(spec.replace(before, after.replace("\\n", "\n")), lock(spec), "2.2.0");
        if (words == null) {
            assertThat(errors).isEmpty();
        } else {
            assertThat(errors).contains(words, "mvn joingen:lock");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            from: 0s, to: 20m   | the savepoint and are dated more than 5m after its watermarks
            from: -90s, to: 16m | the savepoint and are dated more than 90s after its watermarks
            from: 1m, to: 10m   | the savepoint
            """)
    void anotherIntervalSaysFromWhenItHolds(String ends, String after) {
        assertThat(generate(APPENDING.replace("from: 0s, to: 15m", ends), lock(APPENDING))
                        .against(lock(APPENDING), "2.2.0"))
                .singleElement()
                .satisfies(warning -> assertThat(
                                warning.render().lines().findFirst().orElseThrow())
                        .contains("savepoints survive this change")
                        .endsWith("the rows that come after " + after));
    }

    private static String keyedWith(String filter) {
        return SPECS.get("keyed")
                .replace("    primary_key: [id]\n", "    primary_key: [id]\n    filter: " + filter + "\n");
    }

    @Test
    void theFilterOfATableCannotComeChangeOrGo() {
        String plain = SPECS.get("keyed");
        String filtered = keyedWith("total > 1");

        assertThat(errors(filtered, lock(filtered), "2.2.0")).isEmpty();
        assertThat(errors(filtered, lock(plain), "2.2.0")).contains("'filter of orders' is new", "not filtered again");
        assertThat(errors(keyedWith("total > 2"), lock(filtered), "2.2.0")).contains("'filter of orders' was");
        assertThat(errors(plain, lock(filtered), "2.2.0")).contains("'filter of orders' is gone");
    }

    @Test
    void aLockOfFormat2SaysNothingOfSuchAFilter() {
        SourceFile lock =
                new SourceFile("joingen.lock", lock(SPECS.get("keyed")).text().replace("format: 3", "format: 2"));

        assertThat(generate(keyedWith("total > 1"), lock).against(lock, "2.2.0"))
                .isEmpty();
    }

    @Test
    void aRevisionCanWidenAKeyButNotGiveItAnotherType() {
        String spec = """
            inputs:
              a: {fields: {k: int}, primary_key: [k], source: {kafka: a, servers: k}}
            output: {from: a, select: [k], primary_key: [k], sink: {kafka: b, servers: k}}
            """;
        String second = "revision: 2\n" + spec.replace("select: [k]", "select: [CAST(k AS %s) AS k]");

        assertThat(errors(second.formatted("BIGINT"), lock(spec), "2.2.0")).isEmpty();
        assertThat(errors(second.formatted("STRING"), lock(spec), "2.2.0")).contains("was k long, and is now k string");
    }

    @Test
    void aNewInputCannotJoinAUnionWhoseTimeHasMovedOn() {
        String spec = """
            inputs:
              a: &rows {fields: {k: int, t: timestamp}, time: {field: t}, source: {kafka: a, servers: k}}
              b: {<<: *rows, source: {kafka: b, servers: k}}
            output: {union: [a, b], group: {by: [k], window: {type: tumbling, size: 1h}}, select: [k, COUNT(*) AS n]}
            """;
        String more = spec.replace(
                "output: {union: [a, b]",
                "  c: {<<: *rows, source: {kafka: c, servers: k}}\noutput: {union: [a, b, c]");

        assertThat(errors(more, lock(spec), "2.2.0")).contains("'source of c' is new", "its old rows would come after");
    }

    @Test
    void theSeamOfAHistoryCannotMove() {
        String spec = """
            inputs:
              a: {fields: {t: timestamp}, time: {field: t}, source: [{file: a, until: '2026-03-01T00:00:00Z'}, {kafka: a, servers: k}]}
            output: {from: a}
            """;

        assertThat(errors(spec.replace("03-01", "06-03"), lock(spec), "2.2.0")).contains("'source of a'");
    }

    @Test
    void theIntervalOfAMatchCannotChange() {
        String picking = APPENDING.replace("type: left", "type: left\n  match: first");
        assertThat(errors(picking.replace("to: 15m", "to: 16m"), lock(picking), "2.2.0"))
                .contains("'step 1 bound'");
    }

    @Test
    void onlySqlIsTiedToFlinksVersion() {
        assertThat(errors(APPENDING, lock(APPENDING), "2.3.0")).isEmpty();
        assertThat(errors(SPECS.get("sql"), lock(SPECS.get("sql")), "2.3.0"))
                .contains("only the same version of Flink");
    }

    @Test
    void autoStaysWithTheLockedStrategy() {
        SourceFile lock = lock(SPECS.get("sql"));
        Generator.Generated generated = generate(APPENDING, lock);
        assertThat(generated.plans().get(0).steps().get(0).strategy()).isEqualTo(Strategy.SQL);
        assertThat(generated.against(lock, "2.2.0")).isEmpty();
    }

    @Test
    void aLockThatIsBehindIsAWarning() {
        SourceFile lock = lock(APPENDING);
        assertThat(generate(APPENDING.replace("orders.code]", "orders.code, rate]"), lock)
                        .against(lock, "2.2.0"))
                .singleElement()
                .satisfies(warning -> assertThat(warning.render())
                        .contains("survive this change: 'step 1 keeps orders.rate' is new"));
    }

    @Test
    void anyNameSurvivesTheFile() {
        String spec = APPENDING
                .replace("total: decimal(10,2)", "'to: #t\"al 总': int")
                .replace("[id, total,", "['`to: #t\"al 总`',");
        assertThat(generate(spec, lock(spec)).against(lock(spec), "2.2.0")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            format: 3   | format: 4            | 3:9: the lock file has format 4
            joins:      | <<<<<<< HEAD\\njoins: | 4:1: the lock file is damaged: it has a merge conflict
            step 1 type | step 1 colour        | joingen writes no such line
            """)
    void aLockThatCannotBeReadStopsTheBuild(String before, String after, String words) {
        SourceFile lock =
                new SourceFile("joingen.lock", lock(APPENDING).text().replace(before, after.replace("\\n", "\n")));
        assertThat(Specs.messages(generate(APPENDING, lock)))
                .startsWith("joingen.lock:")
                .contains(words);
    }

    @Test
    void withoutAPrimaryKeyEveryFormulaIsLocked() {
        String spec = SPECS.get("counted")
                .replace("rate: double", "tag: {expr: LOWER(code)}")
                .replace("orders.csv", "o, format: debezium-json");
        assertThat(errors(spec.replace("LOWER", "UPPER"), lock(spec), "2.2.0")).contains("'formula of orders.tag'");
    }

    @Test
    void theFieldsOfALookupsChangingLeftCannotChange() {
        String spec = SPECS.get("keyed").replace("unbounded: {ttl: 1d}", "lookup: {}");
        assertThat(errors(spec.replace("orders.code]", "orders.code, rate]"), lock(spec), "2.2.0"))
                .contains("the changing left of a lookup");
    }

    @Test
    void aWindowThatTheSpecsZoneMovesIsToldHowToStay() {
        String spec =
                APPENDING.replace("interval: {from: 0s, to: 15m}", "window: {type: cumulative, size: 1d, step: 1h}");
        String zoned = "zone: Asia/Shanghai\n" + spec;
        assertThat(errors(zoned, lock(spec), "2.2.0")).contains("give this one zone: UTC");
        assertThat(errors(zoned.replace("step: 1h", "step: 1h, zone: UTC"), lock(spec), "2.2.0"))
                .isEmpty();
        String withOffset = spec.replace("step: 1h", "step: 1h, offset: 16h");
        assertThat(errors(zoned, lock(withOffset), "2.2.0")).isEmpty();
        assertThat(errors("zone: Asia/Shanghai\n" + withOffset, lock(withOffset), "2.2.0"))
                .isEmpty();
    }
}
