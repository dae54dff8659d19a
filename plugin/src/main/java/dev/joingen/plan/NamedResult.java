package dev.joingen.plan;

/**
 * A stream that the library class gives its user.
 *
 * @param accessor the method that returns it
 * @param timed whether its rows have timestamps that are not behind its watermark
 */
public record NamedResult(
        String accessor, String description, Node node, RecordPlan row, boolean changes, boolean timed) {}
