/** The class that holds a step's keys, kept fields and expressions. */
@NullMarked
package dev.joingen.emit.step;

import org.jspecify.annotations.NullMarked;
