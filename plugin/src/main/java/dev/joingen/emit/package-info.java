/** From a plan to the text of files. It decides nothing, and never fails. */
@NullMarked
package dev.joingen.emit;

import org.jspecify.annotations.NullMarked;
