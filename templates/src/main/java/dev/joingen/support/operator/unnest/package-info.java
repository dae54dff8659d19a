/** One row for each element of an array. */
@NullMarked
package dev.joingen.support.operator.unnest;

import org.jspecify.annotations.NullMarked;
