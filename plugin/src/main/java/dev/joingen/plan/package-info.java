/** From a graph of relations to a graph of nodes, in small passes. It decides all that is generated, and reports no errors. */
@NullMarked
package dev.joingen.plan;

import org.jspecify.annotations.NullMarked;
