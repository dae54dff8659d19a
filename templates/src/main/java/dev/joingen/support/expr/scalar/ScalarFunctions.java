package dev.joingen.support.expr.scalar;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

/** The instances of users' Flink functions. Each thread has its own, as each task has in Flink. */
public final class ScalarFunctions {
    private static final ThreadLocal<Map<Class<?>, ScalarFunction>> OPENED = ThreadLocal.withInitial(HashMap::new);

    private ScalarFunctions() {}

    /** It is opened as for a constant expression: without a job's parameters or metrics. */
    public static <F extends ScalarFunction> F of(Class<F> type, Supplier<F> constructor) {
        ScalarFunction function = OPENED.get().get(type);
        if (function == null) {
            function = constructor.get();
            try {
                function.open(new FunctionContext(null));
            } catch (Exception e) {
                throw new CannotOpen(type, e);
            }
            OPENED.get().put(type, function);
        }
        return type.cast(function);
    }

    /** What an {@code eval} has thrown, with the same message. */
    public static RuntimeException unchecked(Exception thrown) {
        return thrown instanceof RuntimeException failure
                ? failure
                : new IllegalStateException(thrown.getMessage(), thrown);
    }

    /** An Error, so that it fails the task and is not taken for a mistake in the current row. */
    private static final class CannotOpen extends Error {
        private static final long serialVersionUID = 1L;

        CannotOpen(Class<?> type, Exception cause) {
            super("cannot open the function " + type.getName() + ": " + cause, cause);
        }
    }
}
