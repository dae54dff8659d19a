package dev.joingen.support;

import dev.joingen.support.join.EventTime;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/** An input's name, the type of its rows, which of them take part, and their time and identity. */
public interface Input<I> extends Serializable {
    /** Flink pauses a partition whose watermark is more than {@code most} ahead of its group's. */
    record Drift(String group, Duration most) {}

    String name();

    TypeInformation<I> type();

    TypeSerializer<I> rows();

    /** Whether the row passes the input's filter. */
    default boolean accepts(I row) {
        return true;
    }

    /** Whether it passes the filter of this input, or of one that shares its source. */
    default boolean wants(I row) {
        return accepts(row) && entersDedupe(row);
    }

    /** The filter of an input with dedupe, in place of {@link #accepts}: a row that has waited there is not judged again. */
    default boolean entersDedupe(I row) {
        return true;
    }

    /** Whether the rows' order of arrival decides between those of one time. */
    default boolean ordered() {
        return false;
    }

    /** How long after a row its repeats are dropped, or null if they are not. */
    default @Nullable Duration dedupeWithin() {
        return null;
    }

    /** What a repeat has in common with its row. */
    default List<@Nullable Object> dedupeValues(I row) {
        return List.of();
    }

    /** The name of the field that holds the event time, or null if the input has none. */
    default @Nullable String timeField() {
        return null;
    }

    default @Nullable Instant time(I row) {
        return null;
    }

    /** How far out of order rows may be. */
    default Duration delay() {
        return Duration.ZERO;
    }

    /** After how long a silent partition stops holding time back, or null for never. */
    default @Nullable Duration idle() {
        return null;
    }

    /** How far ahead of the wall clock a row's time may be, or null if there is no limit. */
    default @Nullable Duration maxAhead() {
        return null;
    }

    /** How far the input's watermark may run ahead of the least in its group, or null if it is in none. */
    default @Nullable Drift drift() {
        return null;
    }

    /** Whether a row's time is that of its arrival, which {@link #stamped} puts into it. */
    default boolean stampedOnArrival() {
        return false;
    }

    default I stamped(I row, Instant time) {
        throw new UnsupportedOperationException(name() + " has event time");
    }

    /** The values of the row's primary key, or none if the input has none. */
    default List<@Nullable Object> primaryKey(I row) {
        return List.of();
    }

    /** Whether a later row can replace or delete an earlier one. */
    default boolean changing() {
        return false;
    }

    /** Whether this is the right input of a temporal join. */
    default boolean holdsVersions() {
        return false;
    }

    /** Whether the rows are an earlier step's results. */
    default boolean isResult() {
        return false;
    }

    /** What the row lacks to take part in the join, or null if nothing. It matters if the row passes the filter. */
    default @Nullable String problem(I row) {
        String key = keyProblem(row);
        return key != null || timeField() == null || stampedOnArrival() ? key : EventTime.problem(this, time(row));
    }

    default @Nullable String keyProblem(I row) {
        for (Object part : primaryKey(row)) {
            if (part == null) {
                return "the primary key of " + name() + " has a NULL in it";
            }
        }
        return null;
    }

    /** Fails the job if the row lacks what it needs. */
    default void require(I row) {
        String problem = problem(row);
        if (problem != null) {
            throw new DataException(problem + "; row: " + Printable.line(String.valueOf(row)));
        }
    }
}
