/** Tables in a database, through JDBC. */
@NullMarked
package dev.joingen.support.jdbc;

import org.jspecify.annotations.NullMarked;
