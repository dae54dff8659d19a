package dev.joingen.sqlimport;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression whose names are resolved. */
sealed interface Term {
    /** A field of an input or a view. */
    record Ref(Leaf leaf, String field) implements Term {}

    /** The start or the end of a row's window. With an owner, it is NULL where an outer join lacks that one's row. */
    record Bound(@Nullable Leaf owner, boolean end) implements Term {}

    /** {@code PROCTIME()}. */
    record Arrival(Leaf leaf, Place place) implements Term {}

    /** The element that {@code unnest} gives. */
    record Element(String name) implements Term {}

    /** A literal, a type or a keyword, as a spec has it. */
    record Word(String text) implements Term {}

    /** So many months, or else milliseconds. */
    record Interval(long amount, boolean months) implements Term {}

    /** An operator, or a function, whose name ends in {@code ()}. */
    record Call(String op, List<Term> args, Place place) implements Term {}

    /** {@code ROW_NUMBER()}. */
    record Rank(List<Term> by, List<Order> order, Place place) implements Term {}

    record Order(Term term, boolean descending) {}

    default List<Term> args() {
        return List.of();
    }

    default boolean is(String op) {
        return this instanceof Call call && call.op().equals(op);
    }

    default Stream<Term> parts() {
        return Stream.concat(Stream.of(this), args().stream().flatMap(Term::parts));
    }

    default Set<Leaf> leaves() {
        return parts().flatMap(part -> Stream.ofNullable(
                        part instanceof Ref ref
                                ? ref.leaf()
                                : part instanceof Bound bound
                                        ? bound.owner()
                                        : part instanceof Arrival arrival ? arrival.leaf() : null))
                .collect(Collectors.toSet());
    }

    /** Whether it is made of these leaves' fields alone, and has at least one. */
    default boolean isOf(Collection<Leaf> owners) {
        return !leaves().isEmpty()
                && owners.containsAll(leaves())
                && parts().noneMatch(part -> part instanceof Element);
    }

    /** The same term with each part replaced, from the inside out. */
    default Term replacing(UnaryOperator<Term> part) {
        return part.apply(
                this instanceof Call call
                        ? new Call(
                                call.op(),
                                call.args().stream()
                                        .map(arg -> arg.replacing(part))
                                        .toList(),
                                call.place())
                        : this);
    }

    /** The tests that must all hold for this one to. */
    default Stream<Term> conjuncts() {
        if (this instanceof Call call && is("BETWEEN")) {
            return Stream.of(
                    new Call(">=", List.of(args().get(0), args().get(1)), call.place()),
                    new Call("<=", List.of(args().get(0), args().get(2)), call.place()));
        }
        return is("AND")
                ? args().stream().flatMap(Term::conjuncts)
                : equals(new Word("TRUE")) ? Stream.empty() : Stream.of(this);
    }

    /** A window's last millisecond. */
    static Term beforeEnd(Term end, Place place) {
        return new Call("-", List.of(end, new Interval(1, false)), place);
    }
}
