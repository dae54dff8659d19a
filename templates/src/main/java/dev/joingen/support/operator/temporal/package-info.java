/** The native temporal join. */
@NullMarked
package dev.joingen.support.operator.temporal;

import org.jspecify.annotations.NullMarked;
