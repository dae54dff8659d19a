package dev.joingen.check;

import dev.joingen.check.expr.Formula;
import dev.joingen.spec.Endpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked output. Only those under {@code outputs} have a name. */
public record Output(
        String name, List<Column> columns, @Nullable Formula where, List<String> primaryKey, Endpoint sink) {
    /** What its sink's operators are named after. */
    public String role() {
        return name.isEmpty() ? "output" : "output." + name;
    }

    public boolean upserts() {
        return !primaryKey.isEmpty() && sink.kind().hasKeys();
    }

    /** A column of the result. */
    public record Column(String name, Formula formula) {}
}
