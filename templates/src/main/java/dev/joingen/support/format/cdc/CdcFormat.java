package dev.joingen.support.format.cdc;

import dev.joingen.support.format.ChangeFormat;

/** The options that all formats of change events have. */
public abstract class CdcFormat<S extends CdcFormat<S>> implements ChangeFormat {
    private static final long serialVersionUID = 1L;

    EventFilter filter = EventFilter.ALL;

    CdcFormat() {}

    abstract S self();

    /** Takes only the events of {@code table}, {@code schema.table} or {@code database.table}. */
    public final S table(String name) {
        filter = filter.withTable(name);
        return self();
    }

    /** Gives the row of each such change as an insert, and nothing of the others. The kinds are {@code insert}, {@code update} and {@code delete}. */
    public final S events(String... kinds) {
        filter = filter.withEvents(kinds);
        return self();
    }
}
