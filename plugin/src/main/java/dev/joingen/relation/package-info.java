/** A checked spec as a graph of relations, each with its traits. */
@NullMarked
package dev.joingen.relation;

import org.jspecify.annotations.NullMarked;
