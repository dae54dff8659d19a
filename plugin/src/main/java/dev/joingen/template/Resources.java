package dev.joingen.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The files in the plugin's jar that come from the module {@code templates}. */
public final class Resources {
    private Resources() {}

    /** The text of a file, by its path below the templates' folder. */
    public static String text(String path) {
        return new String(bytes("/dev/joingen/templates/" + path), UTF_8).replace("\r\n", "\n");
    }

    static boolean exists(String absolutePath) {
        return Resources.class.getResource(absolutePath) != null;
    }

    static byte[] bytes(String absolutePath) {
        try (InputStream in = requireNonNull(Resources.class.getResourceAsStream(absolutePath), absolutePath)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
