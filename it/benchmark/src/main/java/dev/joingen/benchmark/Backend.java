package dev.joingen.benchmark;

import java.util.Locale;

/** Where Flink keeps state. */
public enum Backend {
    HEAP,
    ROCKSDB;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
