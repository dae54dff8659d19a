/** The native lookup join. */
@NullMarked
package dev.joingen.support.operator.lookup;

import org.jspecify.annotations.NullMarked;
