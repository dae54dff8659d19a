package dev.joingen.support.testing;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** One test: what is fed to the join, and what must have come out by then. */
public final class Script {
    /** The column by which an expected row of a changelog says whether it is added or taken back. */
    static final String OP = "_op";

    final String name;
    final String place;
    final List<Act> acts = new ArrayList<>();

    /** One thing that a test does. */
    sealed interface Act {}

    /** The number counts the input's rows in the test, from 1. */
    record Row(int input, int number, RowKind kind, Object row) implements Act {}

    record Mark(int input, long time) implements Act {}

    /** Ends the inputs. What is expected after this is all that came out. */
    record End() implements Act {}

    record Expect(String place, int output, List<Map<String, @Nullable Object>> rows) implements Act {}

    /** Each row is given as what it would be for each input that it may be of, by that input's place. */
    record ExpectLate(String place, List<Map<Integer, Map<String, @Nullable Object>>> rows) implements Act {}

    /** A place is one in the spec. */
    public Script(String name, String place) {
        this.name = name;
        this.place = place;
    }

    public void row(int input, RowKind kind, Object row) {
        acts.add(new Row(input, rows(input).size() + 1, kind, row));
    }

    public void watermark(int input, Instant time) {
        acts.add(new Mark(input, time.toEpochMilli()));
    }

    public void end() {
        acts.add(new End());
    }

    public void expect(String where, int output, List<Map<String, @Nullable Object>> rows) {
        acts.add(new Expect(where, output, rows));
    }

    public void expectLate(String where, List<Map<Integer, Map<String, @Nullable Object>>> rows) {
        acts.add(new ExpectLate(where, rows));
    }

    List<Row> rows(int input) {
        return acts.stream()
                .filter(act -> act instanceof Row row && row.input() == input)
                .map(Row.class::cast)
                .toList();
    }
}
