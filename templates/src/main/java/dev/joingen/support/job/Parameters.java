package dev.joingen.support.job;

import dev.joingen.support.JobException;
import dev.joingen.support.Printable;
import dev.joingen.support.input.RowChecks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;

/** Fills in {@code ${NAME}}, {@code ${NAME:default}} and {@code ${file:path}} when the job starts. */
public final class Parameters {
    private static final Pattern REFERENCE = Pattern.compile("\\$(\\$)?\\{([^}:]*)(?::([^}]*))?}");

    private final Map<String, String> given;
    private final Function<String, @Nullable String> environment;
    private final Set<String> used = new HashSet<>();
    private final Secrets secrets = new Secrets();

    Parameters(Map<String, String> given, Function<String, @Nullable String> environment) {
        this.given = given;
        this.environment = environment;
    }

    /** What is filled in is not searched again. A doubled dollar sign keeps a reference as it is. */
    public String text(String template) {
        String text = REFERENCE.matcher(template).replaceAll(reference -> Matcher.quoteReplacement(valueOf(reference)));
        Secrets.inUrl(text).forEach(secrets::add);
        return text;
    }

    /** The same, for a text whose references no message may show. */
    public String secret(String template) {
        REFERENCE.matcher(template).results().map(this::valueOf).forEach(secrets::add);
        return text(template);
    }

    Secrets secrets() {
        return secrets;
    }

    public int count(String template) {
        return positive(template, text(template));
    }

    public boolean flag(String template) {
        return switch (text(template).toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new JobException(template + " must be true or false");
        };
    }

    public Duration duration(String template) {
        String text = text(template).strip();
        try {
            Duration duration = text.startsWith("P") ? Duration.parse(text) : TimeUtils.parseDuration(text);
            // Flink would take a bare number as milliseconds.
            if (duration.toMillis() > 0 && !Character.isDigit(text.charAt(text.length() - 1))) {
                return duration;
            }
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            // Reported below, without the value.
        }
        throw new JobException(template + " must be a positive duration with a unit, such as 10s");
    }

    /** The text must be such as 2026-01-01T00:00:00Z, in whole milliseconds. */
    public static Instant instant(String what, String text) {
        try {
            Instant instant = OffsetDateTime.parse(text).toInstant();
            if (RowChecks.isUsable(instant) && instant.equals(instant.truncatedTo(ChronoUnit.MILLIS))) {
                return instant;
            }
        } catch (DateTimeException e) { // Reported below, without the value.
        }
        throw new JobException(what
                + " must be an instant with its offset and no more than milliseconds, such as 2026-01-01T00:00:00Z");
    }

    /** The names given with {@code --param} that nothing asked for. */
    List<String> unused() {
        return given.keySet().stream().filter(name -> !used.contains(name)).toList();
    }

    static int positive(String what, String text) {
        if (!text.matches("0*[1-9]\\d{0,8}")) {
            throw new JobException(what + " must be a whole number above 0");
        }
        return Integer.parseInt(text);
    }

    private String valueOf(MatchResult reference) {
        if (reference.group(1) != null) {
            return reference.group().substring(1);
        }
        String name = reference.group(2);
        String fallback = reference.group(3);
        if (name.equals("file") && fallback != null) {
            return contentOf(fallback);
        }
        used.add(name);
        String value = given.containsKey(name) ? given.get(name) : environment.apply(name);
        if (value == null && fallback == null) {
            throw new JobException("the spec uses ${" + name + "}, which has no value; pass --param " + name
                    + "=... or set it in the environment");
        }
        return value != null ? value : fallback;
    }

    /** Less the line ending that editors and {@code echo} add. */
    private static String contentOf(String file) {
        try {
            return Files.readString(Path.of(file)).replaceFirst("\\r?\\n\\z", "");
        } catch (IOException | InvalidPathException e) {
            String why = e instanceof NoSuchFileException ? "there is no such file" : e.toString();
            throw new JobException("cannot read ${file:" + Printable.line(file) + "}: " + why);
        }
    }
}
