package dev.joingen.plan;

/**
 * A top-level record of results.
 *
 * @param role by which a savepoint finds its serializer
 * @param visible whether users' code can name it
 */
public record DeclaredRecord(RecordPlan row, String role, String description, boolean visible) {}
