/** The table of built-in functions. */
@NullMarked
package dev.joingen.function;

import org.jspecify.annotations.NullMarked;
