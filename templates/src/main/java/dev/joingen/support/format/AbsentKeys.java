package dev.joingen.support.format;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Warns of a field whose key no record has. Such a field is NULL in every row, which is nearly always a mistake in the spec. */
public final class AbsentKeys {
    private final Set<String> absent;
    private final Notices notices;
    private final long patience;
    private long records;

    /** It warns once it has seen {@code patience} records, or when it is told that there are no more. */
    public AbsentKeys(List<String> paths, Notices notices, long patience) {
        this.absent = new LinkedHashSet<>(paths);
        this.notices = notices;
        this.patience = patience;
    }

    public void see(Map<?, ?> record) {
        if (!absent.isEmpty()) {
            see(path -> KeyPath.isIn(record, path));
        }
    }

    /** For the record that the builder has just made. */
    public void see(RowBuilder<?> row) {
        if (!absent.isEmpty()) {
            see(row::wasEverGiven);
        }
    }

    private void see(Predicate<String> present) {
        absent.removeIf(present);
        if (++records == patience) {
            report();
        }
    }

    public void report() {
        for (String path : records == 0 ? Set.<String>of() : absent) {
            notices.once(
                    path,
                    "no object has the key %s so far, so the field is NULL. Keys must match exactly; from: names another.",
                    path);
        }
        absent.clear();
    }
}
