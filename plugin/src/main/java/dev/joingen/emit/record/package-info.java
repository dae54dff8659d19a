/** Records and their serializers. */
@NullMarked
package dev.joingen.emit.record;

import org.jspecify.annotations.NullMarked;
