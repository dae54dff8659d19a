/** Turns a result into the writes and deletions of a sink that has a primary key. */
@NullMarked
package dev.joingen.support.upsert;

import org.jspecify.annotations.NullMarked;
