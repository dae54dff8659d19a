package dev.joingen.sqlimport;

import dev.joingen.model.JoinType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A join of the rows so far with one leaf. It gets its keys and its bound once all its tests are known. */
final class Step {
    final JoinType type;
    final Leaf right;
    final Place place;

    /** Once it has a bound, those that are its condition. */
    final List<Term> tests = new ArrayList<>();

    /** From the left term to the right one. */
    final Map<Term, Term> keys = new LinkedHashMap<>();

    /** The time after FOR SYSTEM_TIME AS OF. */
    @Nullable
    Term asOf;

    /** The fields that tell the right's versions apart, and its windows. */
    List<String> versionKey = List.of();

    @Nullable
    Window window;

    /** The bound's key in a spec, which is empty until it has one, and its value. */
    String bound = "";

    final Map<String, Object> options = new LinkedHashMap<>();

    /** The leaf that an interval is measured from, if that is not the first. */
    @Nullable
    Leaf origin;

    boolean nullsMatch;
    boolean appends;

    Step(JoinType type, Leaf right, Place place) {
        this.type = type;
        this.right = right;
        this.place = place;
    }

    boolean isUnbounded() {
        return bound.equals("unbounded");
    }
}
