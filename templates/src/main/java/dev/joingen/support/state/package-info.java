/** What the logs and the cells share: their memory, and lists in keyed state. */
@NullMarked
package dev.joingen.support.state;

import org.jspecify.annotations.NullMarked;
