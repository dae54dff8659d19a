package dev.joingen.spec;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** When two rows with equal keys pair. */
public sealed interface Bound {
    /** The key that names this bound in a step. */
    String key();

    /** The length of a fixed window, and 0 for any other bound. */
    default Duration size() {
        return Duration.ZERO;
    }

    default boolean needsTime() {
        return !(this instanceof Lookup || this instanceof Unbounded);
    }

    /** Rows pair when they fall in one window. */
    sealed interface Window extends Bound {
        @Override
        default String key() {
            return "window";
        }
    }

    /** With a zone, the size is one day, and windows are the zone's days. */
    record Tumbling(
            Duration size, Duration offset, @Nullable ZoneId zone) implements Window {}

    record Sliding(Duration size, Duration slide, Duration offset) implements Window {}

    record Cumulative(Duration size, Duration step, Duration offset) implements Window {}

    record Session(Duration gap) implements Window {}

    /**
     * {@code left.time + from <= right.time <= left.time + to}, less the ends that are exclusive.
     *
     * @param of in a chain, the input whose time is the left one
     */
    record Interval(Duration from, Duration to, boolean fromExclusive, boolean toExclusive, Value.@Nullable Text of)
            implements Bound {
        /** The least distance at which rows pair. */
        public Duration first() {
            return fromExclusive ? from.plusMillis(1) : from;
        }

        public Duration last() {
            return toExclusive ? to.minusMillis(1) : to;
        }

        @Override
        public String key() {
            return "interval";
        }
    }

    record Temporal(@Nullable Duration maxAge) implements Bound {
        @Override
        public String key() {
            return "temporal";
        }
    }

    /** The options are named by their path in the spec, such as {@code cache.rows}. */
    record Lookup(Map<String, Setting> options) implements Bound {
        @Override
        public String key() {
            return "lookup";
        }
    }

    /**
     * Rows always pair.
     *
     * @param ttl for both inputs, or one for each
     */
    record Unbounded(List<Ttl> ttl) implements Bound {
        /** Null is for ever. A result of several inputs is kept for the longest of their times. */
        public @Nullable Duration ttlOf(String rightInput, boolean left) {
            List<Ttl> own = ttl.stream()
                    .filter(one -> one.input() == null || one.input().text().equals(rightInput) != left)
                    .toList();
            return own.stream().anyMatch(one -> one.time() == null)
                    ? null
                    : own.stream().map(Ttl::time).max(Duration::compareTo).orElse(null);
        }

        @Override
        public String key() {
            return "unbounded";
        }
    }

    /**
     * How long rows are kept.
     *
     * @param input null for both
     * @param time null for ever
     */
    record Ttl(Value.@Nullable Text input, @Nullable Duration time) {}
}
