package dev.joingen.relation;

import dev.joingen.model.Endpoint;
import dev.joingen.model.Formula;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked output. Only those under {@code outputs} have a name.
 *
 * @param atWriting the columns that are worked out only when an upsert is written
 */
public record Output(
        String name, Select select, List<String> primaryKey, Endpoint sink, List<Select.Column> atWriting) {
    public List<Select.Column> columns() {
        return select.columns();
    }

    public @Nullable Formula where() {
        return select.where();
    }

    public boolean changes() {
        return select.traits().changes();
    }

    /** What its sink's operators are named after. */
    public String role() {
        return name.isEmpty() ? "output" : "output." + name;
    }

    /** Whether its sink gets each change at once. */
    public boolean upsertsEach() {
        return sink.text(Endpoint.UPSERTS).equals("each");
    }

    public boolean upserts() {
        return !primaryKey.isEmpty() && sink.kind().hasKeys() && !sink.isChangelog() && !writesFinalRows();
    }

    /** Whether its sink gets no changes, but only the rows that are left when the job ends. */
    public boolean writesFinalRows() {
        return sink.options().containsKey(Endpoint.CHANGES);
    }

    /** Whether its sink says when a partition is finished, after which no row of that may come. */
    public boolean marksPartitions() {
        return sink.options().containsKey("success_file");
    }

    /** Whether it follows from the inputs' keys that no two of its rows share the primary key. */
    public boolean hasUniqueKey() {
        List<String> unique = select.uniqueColumns();
        return !unique.isEmpty() && primaryKey.containsAll(unique);
    }
}
