package dev.joingen.function;

import dev.joingen.model.Expr;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import dev.joingen.support.expr.DateTimes;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a function of timestamps takes a call's times. Where those are datetimes, it gets each as if it were in UTC, so that no zone changes the result.
 */
record Clock(Arguments arguments, boolean isWallClock) {
    private static final String AS_UTC = "AS_UTC";

    /** For the times at these places. */
    static Clock of(Arguments arguments, int... indexes) {
        List<Type> types = IntStream.of(indexes)
                .mapToObj(index -> arguments.value(index).type())
                .toList();
        return new Clock(
                arguments,
                types.stream().anyMatch(Type::isDateTime) && types.stream().noneMatch(Type::isTimestamp));
    }

    /** Whether the call has got a datetime in this way. */
    static boolean isOnWallClock(Expr call) {
        return call.args().stream()
                .anyMatch(arg -> arg instanceof Expr.Invocation time
                        && time.routine().id().equals(AS_UTC));
    }

    ZoneId zone() {
        return isWallClock ? ZoneOffset.UTC : arguments.zone();
    }

    /** The argument as a timestamp, with all the digits that it has and at least 3. */
    Expr timestamp(int index) {
        int digits = Math.max(3, arguments.value(index).type().digitsOfSeconds());
        Type instant = Simple.timestamp(digits);
        return isWallClock
                ? Signature.of(instant, DateTimes.class, "asUtc")
                        .call(AS_UTC, zone(), arguments.as(index, Simple.dateTime(digits)))
                : arguments.as(index, instant);
    }

    /** A resulting timestamp as the kind of time that the call was given. */
    Expr result(Expr time) {
        return isWallClock ? asDateTime(time) : time;
    }

    static Expr asDateTime(Expr inUtc) {
        return Signature.of(Simple.dateTime(inUtc.type().digitsOfSeconds()), DateTimes.class, "ofUtc")
                .call("OF_UTC", ZoneOffset.UTC, inUtc);
    }
}
