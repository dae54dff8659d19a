/** JSON files and messages. */
@NullMarked
package dev.joingen.support.format.json;

import org.jspecify.annotations.NullMarked;
