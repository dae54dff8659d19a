/** From typed expressions to plain Java. */
@NullMarked
package dev.joingen.emit.expr;

import org.jspecify.annotations.NullMarked;
