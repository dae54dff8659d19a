package dev.joingen.generate;

import static java.util.Objects.requireNonNull;

import dev.joingen.emit.Templates;
import java.io.IOException;
import java.nio.file.Path;

/** The JSON Schema of specs, by which editors complete and check them. */
public final class Schema {
    private static final String FILE = "joingen.schema.json";

    private Schema() {}

    public static String text() {
        return requireNonNull(Templates.resource(FILE));
    }

    /** Each build writes it, so that it is that of the plugin's version. */
    public static void writeTo(Path folder) throws IOException {
        OutputFolder.write(folder.resolve(FILE), text());
    }
}
