/** Types, fields, expressions, bounds and names: the words that every other package speaks in. */
@NullMarked
package dev.joingen.model;

import org.jspecify.annotations.NullMarked;
