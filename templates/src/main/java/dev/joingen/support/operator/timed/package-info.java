/** What all joins by event time share, on any strategy. */
@NullMarked
package dev.joingen.support.operator.timed;

import org.jspecify.annotations.NullMarked;
