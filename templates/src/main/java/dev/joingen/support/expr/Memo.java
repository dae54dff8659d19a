package dev.joingen.support.expr;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Remembers what a text compiles to, such as a pattern. It stops growing at a limit, since the texts can come from the data. */
public final class Memo<T> {
    private static final int MOST_ENTRIES = 256;

    private final Map<String, T> known = new ConcurrentHashMap<>();
    private final Function<String, T> compiler;

    public Memo(Function<String, T> compiler) {
        this.compiler = compiler;
    }

    public T of(String text) {
        T compiled = known.get(text);
        if (compiled == null) {
            compiled = compiler.apply(text);
            if (known.size() < MOST_ENTRIES) {
                known.put(text, compiled);
            }
        }
        return compiled;
    }
}
