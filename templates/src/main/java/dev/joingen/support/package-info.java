/** What every generated join shares. The plugin copies these files into the user's generated sources. */
@NullMarked
package dev.joingen.support;

import org.jspecify.annotations.NullMarked;
