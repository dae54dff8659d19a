package dev.joingen.compat;

import java.util.stream.Stream;

/** What one node's saved state depends on, beyond the fields that it stores. */
interface NodeFacts {
    Stream<Fact> facts();

    /** The word in front of the facts of its stored fields. */
    default String owner() {
        throw new IllegalStateException("a node that stores rows needs a name in the lock file");
    }
}
