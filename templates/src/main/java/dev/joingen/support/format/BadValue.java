package dev.joingen.support.format;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;

/** Why a value cannot be read. It is thrown for each bad row, so it has no stack trace. */
public final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String path;
    private final String reason;

    public BadValue(String reason) {
        this("", reason);
    }

    private BadValue(String path, String reason) {
        super(
                path.isEmpty() ? reason : path.substring(path.startsWith(".") ? 1 : 0) + ": " + reason,
                null,
                false,
                false);
        this.path = path;
        this.reason = reason;
    }

    public static BadValue isNot(Object plain, String what) {
        return new BadValue(Printable.quoted(Json.text(plain)) + " is not " + what);
    }

    /** For a record on which an expression has thrown. */
    public static BadValue of(DataException failure) {
        return new BadValue(String.valueOf(failure.getMessage()));
    }

    /** The same fault, seen from the value that holds this one: {@code .name} or {@code [1]}. */
    public BadValue within(String step) {
        return new BadValue(step + path, reason);
    }

    /** The same fault, with what the user could do about it. */
    public BadValue withHint(String hint) {
        return new BadValue(path, reason + "; " + hint);
    }

    /** For a row that cannot be written, which ends the job. */
    public DataException failure(String what, Object row) {
        return new DataException(what + ": " + getMessage() + "; row: " + Printable.line(row.toString()));
    }
}
