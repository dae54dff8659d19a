/** The query of the sql strategy, and the code that shows it a step's streams as tables. */
@NullMarked
package dev.joingen.emit.sql;

import org.jspecify.annotations.NullMarked;
