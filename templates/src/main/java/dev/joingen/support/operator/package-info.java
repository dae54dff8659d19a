/** What all operators share: the description of a step, its place in a job, and its results. */
@NullMarked
package dev.joingen.support.operator;

import org.jspecify.annotations.NullMarked;
