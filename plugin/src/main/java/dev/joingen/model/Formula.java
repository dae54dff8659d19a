package dev.joingen.model;

import dev.joingen.diagnostic.Span;

/** An expression of the spec, with its text and its place, which a failure at run time names. */
public record Formula(Expr expr, String text, Span span) {
    public Type type() {
        return expr.type();
    }

    public Formula with(Expr other) {
        return new Formula(other, text, span);
    }
}
