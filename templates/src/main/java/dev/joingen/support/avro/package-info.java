/** Avro's binary encoding: in files, in bare messages, and behind a schema registry's ids. */
@NullMarked
package dev.joingen.support.avro;

import org.jspecify.annotations.NullMarked;
