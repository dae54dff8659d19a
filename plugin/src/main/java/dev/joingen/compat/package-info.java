/** The lock file, and which changes to a spec its savepoints survive. */
@NullMarked
package dev.joingen.compat;

import org.jspecify.annotations.NullMarked;
