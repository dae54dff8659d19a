package dev.joingen.model;

import java.util.Set;

/**
 * The static Java method behind a call of a built-in function.
 *
 * @param id its name in the lock file, which never changes
 * @param owner a class of the JDK, or of the support package {@code expr}
 */
public record Routine(String id, Class<?> owner, String method, Set<Trait> traits) {
    /** What the checker and the emitter must know of a method. */
    public enum Trait {
        /** It can return null. */
        GIVES_NULL,
        /** It is called with NULL arguments too. Without this, a NULL argument makes the result NULL. */
        TAKES_NULL,
        /** Some arguments make it throw, which fails the job. */
        CAN_THROW,
        /** Its result depends on the spec's zone. */
        ZONED,
        /** It gives the current time. */
        READS_CLOCK,
        /** It numbers rows as they arrive. */
        ARRIVAL,
        /** It gives another value at each call. */
        VOLATILE
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }
}
