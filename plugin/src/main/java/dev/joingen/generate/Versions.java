package dev.joingen.generate;

import static java.util.Objects.requireNonNull;

import dev.joingen.template.Resources;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The versions that this plugin was built and tested with. */
public final class Versions {
    private Versions() {}

    /** Of {@code joingen} itself, or of a library by its name in {@code versions.properties}. */
    public static String of(String name) {
        return requireNonNull(all().getProperty(name), name);
    }

    /** A connector has a version for each line of Flink. The newest serves a line that is not listed. */
    static String forFlink(String name, String flink) {
        return all().getProperty(name + "-" + flink.replaceFirst("^(\\d+\\.\\d+).*", "$1"), of(name));
    }

    private static Properties all() {
        Properties versions = new Properties();
        try {
            versions.load(new StringReader(Resources.text("versions.properties")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return versions;
    }
}
