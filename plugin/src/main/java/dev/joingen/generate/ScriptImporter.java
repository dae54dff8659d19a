package dev.joingen.generate;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.SourceFile;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a Flink SQL script into a spec. */
public interface ScriptImporter {
    /** The spec's text, or null if the script has errors, which are then reported at their places in it. */
    @Nullable
    String specOf(SourceFile script, Diagnostics diagnostics);

    /** The importer, with the jars of Flink's SQL parser. Close the loader when the importer is done. */
    static ScriptImporter loadedBy(ParserLoader loader) throws ReflectiveOperationException {
        return loader.loadClass(ParserLoader.IMPORTER + "SqlImporter")
                .asSubclass(ScriptImporter.class)
                .getConstructor()
                .newInstance();
    }

    /** Loads the importer's classes anew, so that they see the parser, which the rest of the plugin lacks. */
    final class ParserLoader extends URLClassLoader {
        private static final String IMPORTER = "dev.joingen.sqlimport.";

        public ParserLoader(List<Path> parser) throws IOException {
            super(
                    new URL[] {
                        ScriptImporter.class
                                .getProtectionDomain()
                                .getCodeSource()
                                .getLocation()
                    },
                    ScriptImporter.class.getClassLoader());
            for (Path jar : parser) {
                addURL(jar.toUri().toURL());
            }
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith(IMPORTER)) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }
}
