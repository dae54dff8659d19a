/** Joins with a dimension table, which is either read whole or asked for each key. */
@NullMarked
package dev.joingen.support.lookup;

import org.jspecify.annotations.NullMarked;
