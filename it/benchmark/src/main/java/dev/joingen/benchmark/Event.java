package dev.joingen.benchmark;

/**
 * A row of either input, before a variant has turned it into its own type.
 *
 * @param id negative during the warm-up
 * @param deleted whether it deletes the row that has its primary key
 */
public record Event(boolean left, long key, long id, int amount, String note, long time, boolean deleted) {}
