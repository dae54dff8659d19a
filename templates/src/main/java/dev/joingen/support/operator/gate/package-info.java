/** Sets late rows aside ahead of lookups. */
@NullMarked
package dev.joingen.support.operator.gate;

import org.jspecify.annotations.NullMarked;
