/** The variant {@code datastream}: each join as an engineer would write it, on POJOs and without Kryo. */
@NullMarked
package dev.joingen.benchmark.datastream;

import org.jspecify.annotations.NullMarked;
