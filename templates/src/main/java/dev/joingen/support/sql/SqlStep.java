package dev.joingen.support.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joingen.support.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** A step's generated query, and its two tables. */
public record SqlStep<K, L, R>(String query, SqlSide<K, L> left, SqlSide<K, R> right) {
    /** The text of the resource that has the class's name and the extension {@code .sql}. */
    public static String queryOf(Class<?> step) {
        String name = step.getSimpleName() + ".sql";
        try (InputStream in = step.getResourceAsStream(name)) {
            if (in == null) {
                throw new JobException(name + " is not on the class path. It is among the generated resources.");
            }
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
