/** What generated records call. */
@NullMarked
package dev.joingen.support.row;

import org.jspecify.annotations.NullMarked;
