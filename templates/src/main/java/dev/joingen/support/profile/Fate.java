package dev.joingen.support.profile;

/** What becomes of a left row. Of several reasons for a miss, the one that is closest to a match counts. */
public enum Fate {
    MATCHED,
    /** It is further out of order than {@code delay} allows. */
    LATE,
    /** Its only partners are. */
    LATE_PARTNER,
    /** Rows with its key are within the bound, and all fail the condition. */
    CONDITION,
    /** Rows have its key, and none is within the bound. */
    BOUND,
    /** The right side has its key only in another case. */
    CASE,
    /** The same, with other spaces around it. */
    SPACES,
    /** The same, with other leading zeros. */
    ZEROS,
    NO_SUCH_KEY,
    NULL_KEY
}
