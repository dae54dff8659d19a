package dev.joingen.emit.expr;

import java.util.List;
import java.util.stream.Stream;

/**
 * A value that is NULL if any of its guards is, and else that of its code, which may then be run.
 *
 * @param boxed whether the code's type is a class
 * @param maybeNull whether the code itself can give null
 * @param cheap whether the code only reads, so that it can be written twice
 */
record Guarded(List<Java> guards, Java java, boolean boxed, boolean maybeNull, boolean cheap) {
    /** A primitive, or an object that is never null. */
    static Guarded sure(Java java) {
        return new Guarded(List.of(), java, false, false, false);
    }

    static Guarded orNull(Java java) {
        return new Guarded(List.of(), java, true, true, false);
    }

    Guarded behind(List<Guarded> operands) {
        List<Java> all = Stream.concat(operands.stream().flatMap(one -> one.guards.stream()), guards.stream())
                .distinct()
                .toList();
        return new Guarded(all, java, boxed, maybeNull, cheap);
    }

    Java isNull() {
        return Java.any(guards.stream()
                .map(guard -> guard.infix("==", Java.EQUALITY, Java.NULL))
                .toList());
    }

    /** True if no guard is null, and then the further tests hold. */
    Java isPresentAnd(Java... more) {
        return Java.all(Stream.concat(
                        guards.stream().map(guard -> guard.infix("!=", Java.EQUALITY, Java.NULL)), Stream.of(more))
                .toList());
    }
}
