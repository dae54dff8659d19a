/** Runs a spec's tests against its generated join. Only the goal that runs them generates this package. */
@NullMarked
package dev.joingen.support.testing;

import org.jspecify.annotations.NullMarked;
