package dev.joingen.testing;

/**
 * How a test ended.
 *
 * @param suite the qualified name of its spec
 * @param kind {@code passed}; {@code failure} where other rows came than it expects; or {@code error} where its job failed
 */
public record Outcome(String suite, String name, long nanos, String kind, String message) {
    public boolean passed() {
        return kind.equals("passed");
    }
}
