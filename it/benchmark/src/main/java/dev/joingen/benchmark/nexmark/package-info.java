/** Nexmark's queries on the events of its own generator. */
@NullMarked
package dev.joingen.benchmark.nexmark;

import org.jspecify.annotations.NullMarked;
