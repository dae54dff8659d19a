/** Names of Java types, and small pieces of code that every emitter uses. */
@NullMarked
package dev.joingen.emit.java;

import org.jspecify.annotations.NullMarked;
