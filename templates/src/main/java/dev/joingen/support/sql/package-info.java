/** The sql strategy: a step's streams as tables, and its query's rows as typed results. */
@NullMarked
package dev.joingen.support.sql;

import org.jspecify.annotations.NullMarked;
