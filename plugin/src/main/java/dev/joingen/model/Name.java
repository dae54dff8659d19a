package dev.joingen.model;

import dev.joingen.diagnostic.Span;

/** A name that the spec refers to, with the place where it does. */
public record Name(String text, Span span) {}
