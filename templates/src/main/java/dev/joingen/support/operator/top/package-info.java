/** Each group's first rows. */
@NullMarked
package dev.joingen.support.operator.top;

import org.jspecify.annotations.NullMarked;
