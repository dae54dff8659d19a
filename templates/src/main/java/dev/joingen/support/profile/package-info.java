/** Measures a sample of a job's sources. These classes are compiled for the goal {@code profile} alone, and are in no job's jar. */
@NullMarked
package dev.joingen.support.profile;

import org.jspecify.annotations.NullMarked;
