/** Functions of JSON text. Only a job that calls one needs Jackson for them. */
@NullMarked
package dev.joingen.support.expr.json;

import org.jspecify.annotations.NullMarked;
