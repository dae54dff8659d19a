/** Avro files and messages, and the schema registry. */
@NullMarked
package dev.joingen.support.format.avro;

import org.jspecify.annotations.NullMarked;
