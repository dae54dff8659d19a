package dev.joingen.spec;

import dev.joingen.diagnostic.Mistake;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which options are secret. Their values must be references, or they would be in the generated code and in the jar. */
public final class Passwords {
    private static final Pattern KEY = Pattern.compile(
            "(?is).*(password|passwd|pwd|secret|(secret|access|api|private|keystore|account).?key|token|user.info|credentials?)");

    /** A reference without a default, and perhaps with a word before it, as in {@code user:${PASSWORD}}. */
    private static final Pattern REFERENCE = Pattern.compile("((\\w+[: ])?(\\$\\{([\\w.-]+:?|file:[^}]+)}:?)+)?");

    /** As URLs and JAAS configurations have them. */
    private static final Pattern WITHIN =
            Pattern.compile("(?i)(?:password|pwd|secret)\\s*=\\s*+[\"']?+([^\"'&;\\s]*)|//[^/:@$]+:([^/]*)@");

    private Passwords() {}

    /** Whether what is filled into this option must stay out of messages. */
    public static boolean isSecret(String key) {
        return KEY.matcher(key).matches() || key.endsWith("jaas.config");
    }

    /** Refuses a secret that is written out. A message hides it in the line that it shows only if that has the key too. */
    static void check(Value.Text key, Value.Text value) {
        Stream<String> within =
                WITHIN.matcher(value.text()).results().map(found -> found.group(found.group(1) != null ? 1 : 2));
        if (Stream.concat(KEY.matcher(key.text()).matches() ? Stream.of(value.text()) : Stream.empty(), within)
                .anyMatch(secret -> !REFERENCE.matcher(secret).matches())) {
            throw new Mistake(
                    value.span().line() == key.span().line() ? value.span() : key.span(),
                    "a password that is written here would be in the generated code and in the jar",
                    "write ${DB_PASSWORD} or ${file:/run/secrets/db} in its place, within quotes");
        }
    }

    /** The option's value, with a reference to the parameter in place of each secret that is written out. */
    public static String withReference(String key, String value, String parameter) {
        String reference = "${" + parameter + "}";
        if (KEY.matcher(key).matches()) {
            return REFERENCE.matcher(value).matches() ? value : reference;
        }
        return WITHIN.matcher(value).replaceAll(found -> {
            int group = found.group(1) != null ? 1 : 2;
            return Matcher.quoteReplacement(
                    REFERENCE.matcher(found.group(group)).matches()
                            ? found.group()
                            : value.substring(found.start(), found.start(group))
                                    + reference
                                    + value.substring(found.end(group), found.end()));
        });
    }
}
