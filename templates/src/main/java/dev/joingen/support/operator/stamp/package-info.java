/** The operator behind {@code time: processing}. */
@NullMarked
package dev.joingen.support.operator.stamp;

import org.jspecify.annotations.NullMarked;
