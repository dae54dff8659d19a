/** What several connectors share. */
@NullMarked
package dev.joingen.support.connector;

import org.jspecify.annotations.NullMarked;
