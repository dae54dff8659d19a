package dev.joingen.benchmark.kafka;

/** A variant that reads a shop's topics until it is stopped. */
interface RunningJob {
    /** Returns when the checkpoint is complete. */
    void checkpoint() throws Exception;

    /** Throws what the job has failed with, if it has. */
    void requireAlive() throws Exception;

    void stop() throws Exception;
}
