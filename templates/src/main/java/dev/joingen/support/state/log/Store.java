package dev.joingen.support.state.log;

/** Data outside the state backend, which keyed state has in full only after {@link #snapshot}. */
public interface Store {
    /** Completes keyed state, for a checkpoint. */
    void snapshot() throws Exception;
}
