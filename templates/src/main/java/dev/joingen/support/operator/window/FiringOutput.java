package dev.joingen.support.operator.window;

import dev.joingen.support.operator.WindowFiring;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import org.apache.flink.streaming.api.operators.Output;

/** Tells an operator with two inputs that it is about to go idle. In Flink 1.20, it can learn that only by watching its own output. */
final class FiringOutput {
    private FiringOutput() {}

    /**
     * It is a proxy, since {@link Output} has other methods in 1.20 than in 2.x. Results do not take this detour, since their emitter has the direct
     * output.
     */
    @SuppressWarnings("unchecked")
    static <T> Output<T> finishingBeforeAStatus(WindowFiring firing, Output<T> direct) {
        return (Output<T>) Proxy.newProxyInstance(
                Output.class.getClassLoader(), new Class<?>[] {Output.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("emitWatermarkStatus")) {
                        firing.finish();
                    }
                    try {
                        return method.invoke(direct, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                });
    }
}
