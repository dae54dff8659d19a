/** The changes that enter unbounded joins and lookups. */
@NullMarked
package dev.joingen.support.operator.changelog;

import org.jspecify.annotations.NullMarked;
