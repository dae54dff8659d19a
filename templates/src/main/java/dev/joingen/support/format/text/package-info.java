/** A message key as bare text. */
@NullMarked
package dev.joingen.support.format.text;

import org.jspecify.annotations.NullMarked;
