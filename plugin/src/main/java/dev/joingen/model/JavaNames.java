package dev.joingen.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** Turns any name of a spec into words for a Java one. */
public final class JavaNames {
    private JavaNames() {}

    /** Letters and digits, beginning with a letter. */
    public static boolean isPlain(String name) {
        return name.matches("\\p{L}[\\p{L}\\p{Nd}_]*");
    }

    public static boolean isPackage(String name) {
        return SourceVersion.isName(name) && name.matches("[\\p{L}\\p{N}_.]+") && !name.matches("java(\\..*)?");
    }

    /** {@code order_id}, {@code order id} and {@code ORDER_ID} all give {@code OrderId}. */
    public static String upperCamel(String name) {
        return words(name).stream().map(JavaNames::capitalized).collect(joining());
    }

    /** The result may be empty, begin with a digit or be a keyword. */
    public static String lowerCamel(String name) {
        List<String> words = words(name);
        return words.isEmpty()
                ? ""
                : words.get(0)
                        + words.stream().skip(1).map(JavaNames::capitalized).collect(joining());
    }

    public static String constant(String name) {
        return String.join("_", words(name)).toUpperCase(Locale.ROOT);
    }

    private static List<String> words(String name) {
        return Stream.of(
                        name.split("[^\\p{L}\\p{Nd}]+|(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})"))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    private static String capitalized(String word) {
        int first = word.codePointAt(0);
        return Character.toString(Character.toUpperCase(first)) + word.substring(Character.charCount(first));
    }
}
