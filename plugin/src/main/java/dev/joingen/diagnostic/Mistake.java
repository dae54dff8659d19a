package dev.joingen.diagnostic;

import org.jspecify.annotations.Nullable;

/** Ends the reading of one value or expression at its first error. {@link Diagnostics#attempt} goes on from there. */
public final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient Span span;
    private final @Nullable String hint;

    public Mistake(Span span, String message) {
        this(span, message, null);
    }

    public Mistake(Span span, String message, @Nullable String hint) {
        super(message, null, false, false);
        this.span = span;
        this.hint = hint;
    }

    Span span() {
        return span;
    }

    @Nullable
    String hint() {
        return hint;
    }
}
