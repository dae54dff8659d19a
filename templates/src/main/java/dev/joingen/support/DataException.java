package dev.joingen.support;

import java.util.Objects;
import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;

/** An error in the data. A restart would meet the same row again, so Flink is told not to try one. */
@ThrowableAnnotation(ThrowableType.NonRecoverableError)
public final class DataException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public DataException(String message) {
        super(message);
    }

    public DataException(String message, Throwable cause) {
        super(message, cause);
    }

    /**
     * An expression of the spec threw.
     *
     * @param place the spec's file and line, and the expression
     * @param row what is known of the row
     */
    public static DataException inExpression(String place, RuntimeException cause, String row) {
        String why =
                Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        return new DataException(
                Printable.line(place) + " failed: " + Printable.line(why) + "; row: " + Printable.line(row), cause);
    }
}
