package dev.joingen.emit.expr;

import com.palantir.javapoet.CodeBlock;
import org.jspecify.annotations.Nullable;

/**
 * How generated code reads a field or a window's bound.
 *
 * @param holder a variable that must not be null for the value to be read, or null if there is none
 * @param boxed whether the code's type is a class
 * @param maybeNull whether the code itself can give null
 */
public record Access(@Nullable String holder, CodeBlock code, boolean boxed, boolean maybeNull) {}
