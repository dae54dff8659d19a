package dev.joingen.support.testing;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.Change;
import dev.joingen.support.join.Late;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.jspecify.annotations.Nullable;

/** The ends of one test's job: the streams that go into the join, and what has come out of it. One test runs at a time. */
public final class TestHarness {
    private static volatile @Nullable TestHarness current;

    final StreamExecutionEnvironment environment;

    /** What the sources emit, by the numbers that they give. */
    final List<Object> elements = new CopyOnWriteArrayList<>();

    final List<Tardy> late = Collections.synchronizedList(new ArrayList<>());

    private final Script script;
    private final Map<Integer, List<Change<?>>> results = new ConcurrentHashMap<>();
    private final Map<Integer, TestSource.Pipe> pipes = new ConcurrentHashMap<>();

    /** A row that the join has reported as late. */
    record Tardy(int input, Object row, Instant watermark) {}

    private TestHarness(Script script, Configuration options) {
        this.script = script;
        this.environment = new StreamExecutionEnvironment(options);
    }

    static TestHarness open(Script script, Configuration options) {
        TestHarness bench = new TestHarness(script, options);
        current = bench;
        return bench;
    }

    static TestHarness current() {
        return requireNonNull(current);
    }

    TestSource.Pipe pipe(int input) {
        return pipes.computeIfAbsent(input, absent -> new TestSource.Pipe());
    }

    @SuppressWarnings("unchecked")
    public <T> DataStream<T> rows(int input, TypeInformation<T> type) {
        return environment
                .fromSource(new TestSource(input), WatermarkStrategy.noWatermarks(), "test rows", Types.LONG)
                .map(number -> (T) current().elements.get(number.intValue()), type);
    }

    public <T> DataStream<Change<T>> changes(int input, TypeInformation<T> type) {
        return rows(input, Change.typeOf(type));
    }

    /** The rows of a lookup's table. */
    public <T> List<T> table(int input, TypeInformation<T> type) {
        return script.rows(input).stream()
                .map(row -> type.getTypeClass().cast(row.row()))
                .toList();
    }

    List<Change<?>> results(int output) {
        return results.computeIfAbsent(output, absent -> Collections.synchronizedList(new ArrayList<>()));
    }

    public <T> void results(int output, DataStream<T> rows) {
        take(rows, row -> current().results(output).add(row instanceof Change<?> change ? change : Change.insert(row)));
    }

    public <T> void late(int input, DataStream<Late<T>> rows) {
        take(rows, one -> current().late.add(new Tardy(input, one.row(), one.watermark())));
    }

    private static <T> void take(DataStream<T> rows, MapFunction<T, Boolean> keep) {
        rows.map(keep, Types.BOOLEAN).sinkTo(new DiscardingSink<>());
    }
}
