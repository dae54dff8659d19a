package dev.joingen.support.serial;

import org.apache.flink.runtime.throwable.ThrowableAnnotation;
import org.apache.flink.runtime.throwable.ThrowableType;

/** The saved state does not fit this job. A restart would read the same state, so Flink is told not to try one. */
@ThrowableAnnotation(ThrowableType.NonRecoverableError)
public final class UnreadableStateException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UnreadableStateException(String message) {
        super(message);
    }
}
