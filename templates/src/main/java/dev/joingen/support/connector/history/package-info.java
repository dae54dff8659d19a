/** An input's list of sources, which are read one after another. */
@NullMarked
package dev.joingen.support.connector.history;

import org.jspecify.annotations.NullMarked;
