/** The native strategy: its operators, and what generated code tells them about a join. */
@NullMarked
package dev.joingen.support.join;

import org.jspecify.annotations.NullMarked;
