/** A spec as it is written: YAML read into records that remember their positions. Names and expressions are not resolved here. */
@NullMarked
package dev.joingen.spec;

import org.jspecify.annotations.NullMarked;
