/** How rows become bytes, on the network and in state. */
@NullMarked
package dev.joingen.support.serial;

import org.jspecify.annotations.NullMarked;
