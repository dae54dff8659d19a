/** API: the types in the signatures of generated join classes. */
@NullMarked
package dev.joingen.support.join;

import org.jspecify.annotations.NullMarked;
