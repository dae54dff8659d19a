package dev.joingen.support.format.cdc;

import dev.joingen.support.Change;
import dev.joingen.support.Printable;
import dev.joingen.support.format.BadValue;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which change events an input takes.
 *
 * @param table null for those of every table
 * @param events the kinds that it reads as plain events, or none if it is a changelog
 */
record EventFilter(@Nullable String table, Set<Operation> events) implements Serializable {
    static final EventFilter ALL = new EventFilter(null, Set.of());

    EventFilter withTable(String name) {
        return new EventFilter(name, events);
    }

    EventFilter withEvents(String... kinds) {
        return new EventFilter(
                table,
                Stream.of(kinds)
                        .map(kind -> Operation.valueOf(kind.toUpperCase(Locale.ROOT)))
                        .collect(Collectors.toSet()));
    }

    /** Whether it wants the table that an event names. Only some databases have schemas. */
    boolean wants(@Nullable Object database, @Nullable Object schema, @Nullable Object name) {
        if (table == null || table.equals(name)) {
            return true;
        }
        if (!(name instanceof String own)) {
            throw new BadValue("the event names no table, and the source takes only " + Printable.quoted(table));
        }
        return table.endsWith(own)
                && (table.equals(schema + "." + own)
                        || table.equals(database + "." + own)
                        || table.equals(database + "." + schema + "." + own));
    }

    boolean wants(Operation operation) {
        return events.isEmpty() || events.contains(operation);
    }

    /** The changes of a table's truncation. It has no rows to give as events, and a changelog cannot follow it. */
    <R> List<Change<R>> truncation() {
        if (!readsPlainEvents()) {
            throw new BadValue("a join cannot apply the truncation of a table");
        }
        return List.of();
    }

    boolean readsPlainEvents() {
        return !events.isEmpty();
    }
}
