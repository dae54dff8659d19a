package dev.joingen.support.state;

import dev.joingen.support.Printable;

/** Flink's own message would not say which key it was. */
public final class KeyOutgrewHeapException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    public KeyOutgrewHeapException(String operator, Object key, OutOfMemoryError cause) {
        super(
                operator + ": the heap ran out at the key " + Printable.quoted(key.toString())
                        + ". All of a key's rows in one window, session or group must fit in it."
                        + " Raise taskmanager.memory.task.heap.size, or -Xmx in an embedded run, or filter the key out.",
                cause);
    }
}
