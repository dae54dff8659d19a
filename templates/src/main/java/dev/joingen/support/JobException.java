package dev.joingen.support;

/** Why a job did not start or did not finish, in words for its user. A stack trace would only bury them. */
public final class JobException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public JobException(String message) {
        super(message, null, false, false);
    }
}
