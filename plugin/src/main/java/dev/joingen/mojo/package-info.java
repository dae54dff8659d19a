/** The goals. Only this package knows Maven. */
@NullMarked
package dev.joingen.mojo;

import org.jspecify.annotations.NullMarked;
