/**
 * Reads the state that released versions wrote, and moves it into today's stores. An operator runs this code only when {@link
 * dev.joingen.support.state.StateFormat} says that it has restored such state.
 */
@NullMarked
package dev.joingen.support.released;

import org.jspecify.annotations.NullMarked;
