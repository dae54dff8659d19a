/** API: the table that a lookup join is given. */
@NullMarked
package dev.joingen.support.lookup;

import org.jspecify.annotations.NullMarked;
