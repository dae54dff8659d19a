package dev.joingen.sqlimport;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One use of a table, which becomes an input, or of a query, which becomes a view. */
final class Leaf {
    final String name;
    final Place place;
    final @Nullable Table table;
    final @Nullable Block view;

    /** Its name in the spec if another has its own. */
    String alias;

    /** The fields that follow from a row's time, each with the milliseconds by which it is later. */
    final Map<String, Long> times = new HashMap<>();

    final List<Term> filter = new ArrayList<>();
    List<String> primaryKey = List.of();
    List<String> dedupeBy = List.of();
    boolean isLookedUp;
    boolean usesEventTime;
    boolean usesArrival;

    /** Whether a further test would not give the same rows in its filter as after it. */
    boolean hasFinalFilter;

    Leaf(Table table, Place place) {
        this.name = table.name;
        this.alias = name;
        this.place = place;
        this.table = table;
        this.view = null;
        if (table.time != null) {
            times.put(table.time, 0L);
        }
        primaryKey = table.changes() ? table.primaryKey : List.of();
    }

    Leaf(String name, Block view) {
        this.name = name;
        this.alias = name;
        this.place = view.place;
        this.table = null;
        this.view = view;
    }

    boolean takesFilter() {
        return table != null && !hasFinalFilter;
    }

    boolean changes() {
        return view != null ? view.changes() : requireNonNull(table).changes() || !primaryKey.isEmpty();
    }

    /** By how many milliseconds the term is later than this one's time, if it follows from that. */
    Optional<Long> offsetOf(Term term) {
        if (term instanceof Term.Arrival arrival) {
            return arrival.leaf().equals(this) ? Optional.of(0L) : Optional.empty();
        }
        if ((term.is("+") || term.is("-")) && term.args().get(1) instanceof Term.Interval shift && !shift.months()) {
            return offsetOf(term.args().get(0))
                    .map(offset -> offset + (term.is("+") ? shift.amount() : -shift.amount()));
        }
        return term instanceof Term.Ref ref && ref.leaf().equals(this)
                ? Optional.ofNullable(times.get(ref.field()))
                : Optional.empty();
    }

    /** Notes that something goes by this time of its rows. */
    void useTime(Term time) {
        Optional<Term> arrival =
                time.parts().filter(part -> part instanceof Term.Arrival).findFirst();
        usesArrival |= arrival.isPresent();
        usesEventTime |= arrival.isEmpty();
        if (usesArrival && (usesEventTime || (view != null && !view.steps.isEmpty()))) {
            throw place.mistake("in a spec, the rows of " + name
                    + " have one time, which is event time or an input's time of arrival");
        }
        if (view != null && !view.endsWithWindow) {
            view.first.useTime(time);
        }
    }
}
