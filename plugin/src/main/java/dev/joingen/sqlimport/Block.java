package dev.joingen.sqlimport;

import dev.joingen.model.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A spec's block while a query is translated. Its parts apply in the order of its fields. */
final class Block {
    record Unnest(Term array, String name, boolean outer) {}

    /** Groups end with their own window, with a ttl, or else with the windows whose bounds are among their keys. */
    record Groups(List<Term> by, @Nullable Window window, boolean hasTtl) {}

    record Top(Groups groups, List<Term.Order> order, long rows) {
        Stream<Term> terms() {
            return Stream.concat(groups.by().stream(), order.stream().map(Term.Order::term));
        }

        Top with(Term old, Term other) {
            UnaryOperator<Term> change = term -> term.equals(old) ? other : term;
            return new Top(
                    new Groups(groups.by().stream().map(change).toList(), groups.window(), groups.hasTtl()),
                    order.stream()
                            .map(one -> new Term.Order(change.apply(one.term()), one.descending()))
                            .toList(),
                    rows);
        }
    }

    final Leaf first;
    final List<Step> steps = new ArrayList<>();

    @Nullable
    Unnest unnest;

    final List<Term> where = new ArrayList<>();

    @Nullable
    Groups group;

    final List<Term> having = new ArrayList<>();
    List<Column> columns = List.of();

    @Nullable
    Top top;

    Place place;

    /** The name that the script gives its rows, or empty. */
    String name = "";

    /** The windows that a table function has put its rows in, until a join, a group or a top makes them. */
    @Nullable
    Window pending;

    /** The bounds of the windows that have been made. */
    @Nullable
    Term windowStart;

    @Nullable
    Term windowEnd;

    /** Whether a row's time is the last millisecond of those. */
    boolean endsWithWindow;

    Block(Leaf first) {
        this.first = first;
        this.place = first.place;
    }

    List<Leaf> leaves() {
        return Stream.concat(Stream.of(first), steps.stream().map(step -> step.right))
                .toList();
    }

    /** Whether a further step can follow. */
    boolean endsWithJoin() {
        return unnest == null && group == null && top == null && rank().isEmpty();
    }

    boolean isOneLeaf() {
        return steps.isEmpty() && endsWithJoin();
    }

    Optional<Term.Rank> rank() {
        return columns.stream()
                .map(Column::term)
                .filter(Term.Rank.class::isInstance)
                .map(Term.Rank.class::cast)
                .findFirst();
    }

    /** Whether its columns are NULL where its leaves' rows are missing, and it drops no row that a filter could not. */
    boolean isPlain() {
        return (where.isEmpty() || (isOneLeaf() && first.takesFilter()))
                && columns.stream()
                        .map(Column::term)
                        .allMatch(term -> term instanceof Term.Ref
                                || term instanceof Term.Bound
                                || term instanceof Term.Arrival
                                || (term.is("-") && term.args().get(0) instanceof Term.Bound));
    }

    /** Whether the rows before the step, or after all, take earlier ones back. */
    boolean changesBefore(@Nullable Step next) {
        return first.changes()
                || steps.stream()
                        .takeWhile(step -> !step.equals(next))
                        .anyMatch(step -> step.isUnbounded() && !step.appends);
    }

    boolean changes() {
        return changesBefore(null)
                || (group != null && group.hasTtl())
                || (top != null && top.groups().hasTtl());
    }

    /** Whether an outer join can leave the leaf's row out. */
    boolean isOptional(Leaf leaf) {
        int index = leaves().indexOf(leaf);
        return (index > 0 && steps.get(index - 1).type.padsRight())
                || steps.stream().skip(Math.max(0, index)).anyMatch(step -> step.type.padsLeft());
    }

    /** By how many milliseconds the term is later than a row's time, if it follows from that. */
    Optional<Long> offsetOf(Term term) {
        if (changes() || steps.stream().anyMatch(Step::isUnbounded)) {
            return Optional.empty();
        }
        if (!endsWithWindow) {
            return isOptional(first) ? Optional.empty() : first.offsetOf(term);
        }
        return term.equals(windowEnd)
                ? Optional.of(1L)
                : windowEnd != null && term.equals(Term.beforeEnd(windowEnd, place))
                        ? Optional.of(0L)
                        : Optional.empty();
    }

    /** Puts the rows in windows by this time. */
    void assign(Window window, Term time) {
        if (pending != null || !offsetOf(time).equals(Optional.of(0L))) {
            throw window.place()
                    .mistake(
                            "in a spec, windows go by the rows' own time",
                            "that is the watermarked column of the first table, or the window_time of an aggregate");
        }
        first.useTime(time);
        pending = window;
    }

    /** Fails if the rows were put in windows that nothing has made. */
    void requireNoPendingWindow() {
        if (pending != null) {
            throw pending.place()
                    .mistake(
                            "a spec has windows only for a join, a GROUP BY or a ROW_NUMBER() that goes by window_start and window_end");
        }
    }

    /** A block that reads this one as a view, and has the same columns. This one must not be changed after that. */
    Block asView() {
        Block rows = withColumnsOfTop();
        Leaf view = new Leaf(
                name.isEmpty()
                        ? rows.first.name + (rows.top != null ? "_top" : rows.group != null ? "_groups" : "_rows")
                        : name,
                rows);
        Block reader = new Block(view);
        Names names = new Names();
        List<Column> own = new ArrayList<>();
        reader.columns = rows.columns.stream()
                .map(column -> column.with(rows.expose(column, reader, names, own)))
                .toList();
        reader.pending = rows.pending;
        rows.pending = null;
        rows.columns = own;
        return reader;
    }

    /** A time of arrival, and the bound of a window that is still to be made, are no columns of the view. */
    private Term expose(Column column, Block reader, Names names, List<Column> own) {
        Leaf view = reader.first;
        Term term = column.term();
        if (term instanceof Term.Arrival arrival && (top == null || top.terms().noneMatch(term::equals))) {
            return new Term.Arrival(view, arrival.place());
        }
        if (term.parts().anyMatch(part -> part instanceof Term.Rank) && top != null) {
            return term;
        }
        if (pending != null && term.parts().anyMatch(part -> part instanceof Term.Bound)) {
            if (term.parts().anyMatch(part -> part instanceof Term.Ref) || pending.partition() != null) {
                requireNoPendingWindow();
            }
            return term.replacing(part -> part instanceof Term.Bound bound ? new Term.Bound(view, bound.end()) : part);
        }
        Term.Ref field = new Term.Ref(view, names.distinct(column.name()));
        own.add(new Column("", field.field(), term));
        offsetOf(term).ifPresent(offset -> view.times.put(field.field(), offset));
        reader.windowStart = term.equals(windowStart) ? field : reader.windowStart;
        reader.windowEnd = term.equals(windowEnd) ? field : reader.windowEnd;
        return field;
    }

    /** A spec's top goes by selected columns. If some are missing, this block selects them too, and the one that is returned leaves them out again. */
    Block withColumnsOfTop() {
        List<Column> wanted = columns;
        List<Term> missing = top == null
                ? List.of()
                : top.terms()
                        .filter(term -> wanted.stream()
                                .noneMatch(column -> column.term().equals(term)))
                        .distinct()
                        .toList();
        if (missing.isEmpty()) {
            return this;
        }
        columns = Stream.concat(
                        wanted.stream(),
                        missing.stream()
                                .map(term ->
                                        new Column("", term instanceof Term.Ref ref ? ref.field() : "ranked_by", term)))
                .toList();
        String own = name;
        name = "";
        Block reader = asView();
        name = own;
        reader.columns = reader.columns.subList(0, wanted.size());
        return reader;
    }
}
