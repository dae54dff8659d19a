/** The whole compiler as a function from specs to files, and what a build does with those files. */
@NullMarked
package dev.joingen.generate;

import org.jspecify.annotations.NullMarked;
