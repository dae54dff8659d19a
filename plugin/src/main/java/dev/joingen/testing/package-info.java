/** Compiles and runs the specs' tests, and reports on them. */
@NullMarked
package dev.joingen.testing;

import org.jspecify.annotations.NullMarked;
