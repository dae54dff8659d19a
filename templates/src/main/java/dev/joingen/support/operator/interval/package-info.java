/** The native interval joins. */
@NullMarked
package dev.joingen.support.operator.interval;

import org.jspecify.annotations.NullMarked;
