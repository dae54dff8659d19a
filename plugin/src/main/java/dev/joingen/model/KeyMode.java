package dev.joingen.model;

/** How a step's keys compare. */
public enum KeyMode {
    /** As with {@code =}, so that NULL matches nothing. */
    EQUAL,
    /** As with {@code IS NOT DISTINCT FROM}. A key that can be NULL is planned as two that cannot. */
    NULLS_MATCH,
    /** The spec has none. All rows get one constant key. */
    NONE
}
