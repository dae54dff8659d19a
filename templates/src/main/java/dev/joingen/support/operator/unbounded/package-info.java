/** The native unbounded join, and the normalizer that both strategies put ahead of it. */
@NullMarked
package dev.joingen.support.operator.unbounded;

import org.jspecify.annotations.NullMarked;
