package dev.joingen.support.connector.kafka;

/** Where a source with a consumer group begins when the job has no state to restore, and the spec names no {@code start}. */
public enum FreshStart {
    /** The job keeps no state, so it goes on where its group has stopped. */
    COMMITTED,
    /** The job needs all of the input to rebuild its state, and may write its results again. */
    EARLIEST,
    /** The job's state is lost for the messages that its group has committed, so it starts only if there are none. */
    EARLIEST_UNLESS_COMMITTED
}
