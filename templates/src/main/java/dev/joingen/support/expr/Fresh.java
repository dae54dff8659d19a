package dev.joingen.support.expr;

import java.time.Instant;
import java.util.UUID;

/** Functions that give another value at each call. */
public final class Fresh {
    private Fresh() {}

    public static Instant now() {
        return Instant.ofEpochMilli(System.currentTimeMillis());
    }

    public static String uuid() {
        return UUID.randomUUID().toString();
    }
}
