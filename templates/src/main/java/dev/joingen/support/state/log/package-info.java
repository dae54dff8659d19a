/** The logs, in which operators hold rows as bytes: by their time, or as a table. */
@NullMarked
package dev.joingen.support.state.log;

import org.jspecify.annotations.NullMarked;
