/** One emitter for each kind of node. */
@NullMarked
package dev.joingen.emit.node;

import org.jspecify.annotations.NullMarked;
