/** A plan in plain sentences and in pictures. */
@NullMarked
package dev.joingen.explain;

import org.jspecify.annotations.NullMarked;
