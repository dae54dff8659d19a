package dev.joingen.generate;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A project's dependencies, as files to look into. No class is loaded from them. */
public final class ClassPath implements Closeable {
    private final URLClassLoader files;

    public ClassPath(List<Path> entries) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : entries) {
            urls.add(entry.toUri().toURL());
        }
        files = new URLClassLoader(urls.toArray(URL[]::new), null);
    }

    boolean has(String resource) {
        return files.findResource(resource) != null;
    }

    /** The dependencies that have this support package from another version of joingen. */
    public List<String> otherSupport(String packageName, String version) throws IOException {
        List<String> others = new ArrayList<>();
        for (URL found : Collections.list(files.findResources(packageName.replace('.', '/') + "/Version.class"))) {
            URLConnection connection = found.openConnection();
            connection.setUseCaches(false);
            try (InputStream in = connection.getInputStream()) {
                String bytes = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
                if (bytes.contains("OF_JOINGEN") && !bytes.contains("joingen " + version + ".")) {
                    others.add(found.getPath().replaceFirst("^file:", "").replaceFirst("!/.*", ""));
                }
            }
        }
        return others;
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
