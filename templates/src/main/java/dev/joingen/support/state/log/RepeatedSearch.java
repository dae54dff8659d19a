package dev.joingen.support.state.log;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.row.Footprint;
import dev.joingen.support.time.Timed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Search} in a span of time that gets no more rows. A key with several rows there is likely to be asked for again, so they stay decoded,
 * as far as they fit a budget, until another span is asked for.
 */
public final class RepeatedSearch<K, T extends Timed> {
    private static final int FEWEST_ROWS_KEPT = 4;

    /** What a row takes besides its own footprint. */
    private static final int BYTES_FOR_A_ROW = 48;

    private record Found<T>(T row, long address) {}

    private static final class Kept<T> {
        final List<Found<T>> rows;
        int searches = 1;

        Kept(List<Found<T>> rows) {
            this.rows = rows;
        }
    }

    private final SearchableLog<K, T> log;
    private final Search<K, T> search;
    private final ToLongFunction<T> footprint;
    private final long budget;

    private Map<K, Kept<T>> kept = new HashMap<>();
    private long keptBytes;
    private long firstTimeOfKept;

    /** Rows that move in the log leave its start, so the kept addresses hold while this does. */
    private long startOfLog;

    private @Nullable K key;

    /** The current search goes through these, or else through the log. */
    private @Nullable Kept<T> known;

    private int given;

    /** What the current search has had from the log, unless that is too much to keep. */
    private final List<Found<T>> found = new ArrayList<>();

    private long foundBytes;

    public RepeatedSearch(SearchableLog<K, T> log, ToLongFunction<T> footprint, long budget) {
        this.log = log;
        this.search = log.newSearch();
        this.footprint = footprint;
        this.budget = budget;
    }

    /** Both ends of the span are inclusive. Two spans are the same, or do not overlap. */
    public void begin(K wanted, long firstTime, long lastTime) {
        if (firstTime != firstTimeOfKept || log.entries.start() != startOfLog) {
            forget();
            firstTimeOfKept = firstTime;
            startOfLog = log.entries.start();
        }
        key = wanted;
        known = kept.get(wanted);
        given = 0;
        found.clear();
        foundBytes = 0;
        if (known != null) {
            known.searches++;
        } else {
            search.begin(wanted, firstTime, lastTime, false);
        }
    }

    /** Null if there are no more, and then the search is over. */
    public @Nullable T next() throws IOException {
        if (known != null) {
            return given < known.rows.size() ? known.rows.get(given++).row() : null;
        }
        T row = search.next();
        foundBytes += row == null ? 0 : BYTES_FOR_A_ROW + footprint.applyAsLong(row);
        if (keptBytes + foundBytes > budget) {
            return row;
        }
        if (row != null) {
            found.add(new Found<>(row, search.address()));
        } else if (found.size() >= FEWEST_ROWS_KEPT) {
            kept.put(requireNonNull(key), new Kept<>(List.copyOf(found)));
            keptBytes += foundBytes + Footprint.ofKey(key);
        }
        return row;
    }

    /** For the row that {@link #next} has just given. */
    public void markMatched() {
        log.markMatched(address());
    }

    private long address() {
        return known == null ? search.address() : known.rows.get(given - 1).address();
    }

    /** Adds the rows that {@link #next} has yet to give to the list. */
    public void addRestTo(FoundRows<T> rows) throws IOException {
        for (T row = next(); row != null; row = next()) {
            rows.add(row, address(), address(), log::rowAt);
        }
    }

    /** How often the current key is known to have been asked for in this span. */
    public int searches() {
        return known == null ? 1 : known.searches;
    }

    public long keptBytes() {
        return keptBytes;
    }

    /** Frees the heap. */
    public void forget() {
        if (!kept.isEmpty()) {
            kept = new HashMap<>();
            keptBytes = 0;
        }
    }
}
