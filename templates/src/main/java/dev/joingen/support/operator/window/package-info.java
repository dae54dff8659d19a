/** The native window joins. */
@NullMarked
package dev.joingen.support.operator.window;

import org.jspecify.annotations.NullMarked;
