package dev.joingen.model;

import dev.joingen.diagnostic.Span;

/** A spec's {@code revision}, and where the spec says it, or else its start. */
public record Revision(int number, Span span) {}
