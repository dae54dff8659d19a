package dev.joingen.emit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Copies the support classes that generated files use, and those that these use in turn, into the user's package. */
public final class Templates {
    private static final String HOME = "dev.joingen.support";
    private static final Pattern NOT_CODE = Pattern.compile("(?s)\"(?:\\\\.|[^\"\\\\\\n])*+\"|/\\*.*?\\*/|//[^\\n]*");
    private static final Pattern CLASS_NAME = Pattern.compile("\\b[A-Z]\\w+");

    private final String target;
    private final String version;
    private final SortedMap<String, String> files = new TreeMap<>();
    private final Set<String> seen = new HashSet<>();

    private Templates(String packageName, String version) {
        this.version = version;
        this.target = packageName + ".support";
    }

    /** The text of each support file that the sources need, by its path below the source root. */
    public static SortedMap<String, String> neededBy(Collection<String> sources, String packageName, String version) {
        Templates templates = new Templates(packageName, version);
        sources.forEach(source -> templates.copyNamedIn(source, templates.target));
        templates.copy("Version");
        return templates.files;
    }

    /** A file that the plugin carries, by its path below the templates' folder, or null if there is none. */
    public static @Nullable String resource(String path) {
        try (InputStream in = Templates.class.getResourceAsStream("/dev/joingen/templates/" + path)) {
            return in == null ? null : new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void copyNamedIn(String source, String home) {
        Pattern.compile(Pattern.quote(home) + "\\.((?:[a-z]+\\.)?[A-Z]\\w+)")
                .matcher(NOT_CODE.matcher(source).replaceAll(" "))
                .results()
                .forEach(found -> copy(found.group(1).replace('.', '/')));
    }

    private void copy(String path) {
        String source = seen.add(path) ? resource("support/" + path + ".java") : null;
        // A disk that ignores case also finds Json.java for the word JSON.
        if (source == null
                || !source.matches(
                        "(?s).*(class|record|interface|enum) " + path.substring(path.indexOf('/') + 1) + "\\b.*")) {
            return;
        }
        files.put(target.replace('.', '/') + "/" + path + ".java", relocated(source));
        copyNamedIn(source, HOME);
        String folder = path.substring(0, path.indexOf('/') + 1);
        CLASS_NAME
                .matcher(NOT_CODE.matcher(source).replaceAll(" "))
                .results()
                .forEach(found -> copy(folder + found.group()));
    }

    /** Users' projects need no JSpecify. */
    private String relocated(String source) {
        String plain = source.replace(HOME, target)
                .replace("{version}", version)
                .replaceAll("import org\\.jspecify\\..*\\n", "")
                .replace(" @Nullable []", "[]")
                .replaceAll("@Nullable\\s+", "")
                .replace("\n\n\n", "\n\n");
        return "// " + Emitter.MARK + ". Do not edit.\n" + plain;
    }
}
