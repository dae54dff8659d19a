/** Reduces a changelog for a sink with a primary key. */
@NullMarked
package dev.joingen.support.operator.upsert;

import org.jspecify.annotations.NullMarked;
