/** Joins without a time bound, whose inputs can change and whose result is a changelog. */
@NullMarked
package dev.joingen.support.changing;

import org.jspecify.annotations.NullMarked;
