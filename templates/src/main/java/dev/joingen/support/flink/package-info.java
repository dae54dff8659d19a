/** Helpers for the awkward parts of Flink's own API. */
@NullMarked
package dev.joingen.support.flink;

import org.jspecify.annotations.NullMarked;
