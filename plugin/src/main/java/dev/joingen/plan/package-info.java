/** What is generated for a checked join: its classes and their names, and for each step its key and the fields it keeps. */
@NullMarked
package dev.joingen.plan;

import org.jspecify.annotations.NullMarked;
