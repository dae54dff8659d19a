/** Generated records to and from the Table API's rows. */
@NullMarked
package dev.joingen.support.table;

import org.jspecify.annotations.NullMarked;
