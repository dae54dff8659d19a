package dev.joingen.diagnostic;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects what is wrong with a build's specs, so that all of it is reported at once. */
public final class Diagnostics {
    private final Set<Diagnostic> found = new LinkedHashSet<>();
    private int errors;

    public void error(Span span, String message) {
        error(span, message, null);
    }

    public void error(Span span, String message, @Nullable String hint) {
        errors++;
        found.add(new Diagnostic(Diagnostic.Severity.ERROR, span, message, hint));
    }

    public void report(Mistake mistake) {
        error(mistake.span(), String.valueOf(mistake.getMessage()), mistake.hint());
    }

    public void warning(Span span, String message, String hint) {
        found.add(new Diagnostic(Diagnostic.Severity.WARNING, span, message, hint));
    }

    /** The result of the work, or null if it ends in a mistake, which is then reported. */
    public <T> @Nullable T attempt(Supplier<@Nullable T> work) {
        try {
            return work.get();
        } catch (Mistake mistake) {
            report(mistake);
            return null;
        }
    }

    /** How many errors have been reported, so that a caller can tell whether its own work added any. */
    public int errors() {
        return errors;
    }

    /** In the order of their places. */
    public List<Diagnostic> all() {
        return found.stream()
                .sorted(Comparator.comparing((Diagnostic d) -> d.span().file().path())
                        .thenComparingInt(d -> d.span().start()))
                .toList();
    }
}
