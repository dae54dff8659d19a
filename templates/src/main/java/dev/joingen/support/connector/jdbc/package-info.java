/** Lookups in a database, and sinks that write to one. */
@NullMarked
package dev.joingen.support.connector.jdbc;

import org.jspecify.annotations.NullMarked;
