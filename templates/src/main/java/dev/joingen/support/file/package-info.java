/** File sources and sinks, on Flink's own connector. */
@NullMarked
package dev.joingen.support.file;

import org.jspecify.annotations.NullMarked;
