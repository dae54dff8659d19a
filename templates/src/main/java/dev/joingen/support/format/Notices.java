package dev.joingen.support.format;

import dev.joingen.support.Printable;
import java.io.Serializable;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warns of what may surprise in a source's or a sink's values. Each subtask logs each warning once, however many rows it fits. */
public final class Notices implements Serializable {
    /** Logs nothing. */
    public static final Notices NONE = new Notices(null);

    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(Notices.class);

    private final @Nullable String owner;
    private final ConcurrentHashMap<Subject, Boolean> logged = new ConcurrentHashMap<>();

    private record Subject(String field, String message) implements Serializable {}

    /** The owner is the input or the output that the warnings name. */
    public Notices(@Nullable String owner) {
        this.owner = owner;
    }

    /** Logs the message, with the value in the place of its {@code %s}, unless it has been logged for this field. */
    public void once(String field, String message, Object value) {
        if (owner != null && logged.putIfAbsent(new Subject(field, message), true) == null) {
            LOG.warn(
                    "{}: {}",
                    Printable.line(field.isEmpty() ? owner : owner + "." + field),
                    message.replace("%s", Printable.quoted(value.toString())));
        }
    }
}
