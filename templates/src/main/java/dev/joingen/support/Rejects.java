package dev.joingen.support;

import java.util.function.Consumer;

/**
 * Takes the rows on which an expression throws after their source. Each task of a job with {@code rejects} has an operator that sends
 * them there, so the reports are in step with the job's checkpoints. Where there is none, the failure ends the job.
 */
public final class Rejects {
    private static final ThreadLocal<Consumer<DataException.FailedExpression>> OUTLET = new ThreadLocal<>();

    private Rejects() {}

    /** For the operators that this thread runs. */
    public static void sendTo(Consumer<DataException.FailedExpression> outlet) {
        OUTLET.set(outlet);
    }

    /** Reports the row, and throws the failure again if that cannot be done. */
    public static void take(DataException failure) {
        take(failure, true);
    }

    /** A row that is taken back has been reported when it came. */
    public static void take(DataException failure, boolean isNew) {
        Consumer<DataException.FailedExpression> outlet = OUTLET.get();
        if (outlet == null || failure.expression() == null) {
            throw failure;
        }
        if (isNew) {
            outlet.accept(failure.expression());
        }
    }
}
