/** What generated code tells the operators and connectors about an input. */
@NullMarked
package dev.joingen.support.input;

import org.jspecify.annotations.NullMarked;
