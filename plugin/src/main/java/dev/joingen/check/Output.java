package dev.joingen.check;

import dev.joingen.check.expr.Formula;
import dev.joingen.spec.Endpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked output. */
public record Output(List<Column> columns, @Nullable Formula where, List<String> primaryKey, Endpoint sink) {
    public boolean upserts() {
        return !primaryKey.isEmpty() && sink.kind().hasKeys();
    }

    /** A column of the result. */
    public record Column(String name, Formula formula) {}
}
