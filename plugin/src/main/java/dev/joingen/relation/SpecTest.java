package dev.joingen.relation;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Type;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A checked test of a spec. */
public record SpecTest(String name, Span span, List<Act> acts) {
    /** The key by which a row of a changelog says what kind of change it is. */
    public static final String OP = "_op";

    /** One thing that a test does. */
    public sealed interface Act {
        <R> R match(
                Function<Row, R> row,
                Function<Watermark, R> watermark,
                Function<End, R> end,
                Function<Expect, R> expect,
                Function<ExpectLate, R> expectLate);
    }

    /** It has a value for each field that is not computed. The op is {@code +I}, {@code -U}, {@code +U} or {@code -D}. */
    public record Row(Input input, String op, List<Datum> values) implements Act {
        @Override
        public <R> R match(
                Function<Row, R> row,
                Function<Watermark, R> watermark,
                Function<End, R> end,
                Function<Expect, R> expect,
                Function<ExpectLate, R> expectLate) {
            return row.apply(this);
        }
    }

    public record Watermark(Input input, Instant time) implements Act {
        @Override
        public <R> R match(
                Function<Row, R> row,
                Function<Watermark, R> watermark,
                Function<End, R> end,
                Function<Expect, R> expect,
                Function<ExpectLate, R> expectLate) {
            return watermark.apply(this);
        }
    }

    /** The end of all inputs. */
    public record End() implements Act {
        @Override
        public <R> R match(
                Function<Row, R> row,
                Function<Watermark, R> watermark,
                Function<End, R> end,
                Function<Expect, R> expect,
                Function<ExpectLate, R> expectLate) {
            return end.apply(this);
        }
    }

    public record Expect(Span span, Output output, List<Map<String, Datum>> rows) implements Act {
        @Override
        public <R> R match(
                Function<Row, R> row,
                Function<Watermark, R> watermark,
                Function<End, R> end,
                Function<Expect, R> expect,
                Function<ExpectLate, R> expectLate) {
            return expect.apply(this);
        }
    }

    /** Each row is given as what it would be for each input that it may be of. */
    public record ExpectLate(Span span, List<Map<Input, Map<String, Datum>>> rows) implements Act {
        @Override
        public <R> R match(
                Function<Row, R> row,
                Function<Watermark, R> watermark,
                Function<End, R> end,
                Function<Expect, R> expect,
                Function<ExpectLate, R> expectLate) {
            return expectLate.apply(this);
        }
    }

    /**
     * A value in a test.
     *
     * @param text of a simple value, in the form that Java reads; null for NULL, and empty for a nested value
     * @param parts an array's elements, a row's members, or a map's keys and values in turn
     */
    public record Datum(Type type, @Nullable String text, List<Datum> parts) {
        public Datum(Type type, @Nullable String text) {
            this(type, text, List.of());
        }
    }
}
