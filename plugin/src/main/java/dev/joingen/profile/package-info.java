/** Runs the goal {@code profile}, and puts what it has measured into words and plots. */
@NullMarked
package dev.joingen.profile;

import org.jspecify.annotations.NullMarked;
