package dev.joingen.support.input;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a row needs to take part in a join: a whole primary key, and a time that is in range. */
public final class RowChecks {
    /** Within these, no sum of a time and a spec's durations overflows. */
    public static final Instant FIRST_TIME = Instant.parse("0000-01-01T00:00:00Z");

    private static final Instant LAST_TIME = Instant.parse("9999-12-31T23:59:59.999999999Z");

    private RowChecks() {}

    /** Fails the job if the row lacks what it needs. */
    public static <I> void require(Input<I> input, I row) {
        String problem = input.problem(row);
        if (problem != null) {
            throw new DataException(problem + "; row: " + Printable.line(String.valueOf(row)));
        }
    }

    public static <I> @Nullable String keyProblem(Input<I> input, I row) {
        for (Object part : input.primaryKey(row)) {
            if (part == null) {
                return "the primary key of " + input.name() + " has a NULL in it";
            }
        }
        return null;
    }

    static <I> @Nullable String keyOrTimeProblem(Input<I> input, I row) {
        String problem = keyProblem(input, row);
        String field = input.timeSettings().field();
        if (problem != null || field == null) {
            return problem;
        }
        Instant time = input.time(row);
        return isUsable(time)
                ? null
                : field + " is the time of " + input.name() + ", but it is "
                        + (time == null ? "NULL" : time + ", outside the years 0 to 9999");
    }

    public static boolean isUsable(@Nullable Instant time) {
        return time != null && !time.isBefore(FIRST_TIME) && !time.isAfter(LAST_TIME);
    }

    /** The time as Flink has it, or {@link Long#MIN_VALUE} if it is not usable. */
    public static long timestamp(@Nullable Instant time) {
        return time != null && isUsable(time) ? time.toEpochMilli() : Long.MIN_VALUE;
    }
}
