package dev.joingen.support.job;

import dev.joingen.support.JobException;
import dev.joingen.support.flink.Uids;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;

/** The values that were filled into passwords and secret properties, to keep them out of messages. */
public final class Secrets {
    private static final Pattern IN_URL = Pattern.compile("(?i)(?:password|pwd)=([^&;]+)|//[^/:@]+:([^/]+)@");

    private final SortedSet<String> values =
            new TreeSet<>(Comparator.comparingInt(String::length).reversed().thenComparing(Comparator.naturalOrder()));

    /** The passwords in a URL. */
    public static Stream<String> inUrl(String url) {
        return IN_URL.matcher(url).results().map(found -> found.group(found.group(1) != null ? 1 : 2));
    }

    public void add(String value) {
        if (!value.isBlank()) {
            values.add(value);
        }
    }

    public String hiddenIn(String text) {
        String safe = text;
        for (String value : values) {
            safe = safe.replace(value, "***");
        }
        return safe;
    }

    /** Flink's planner prints a table's hints, with their values, in its operators' descriptions. */
    void hideInPlanOf(StreamExecutionEnvironment environment) {
        Uids.operatorsOf(environment).stream()
                .filter(operator -> operator.getDescription() != null)
                .forEach(operator -> operator.setDescription(hiddenIn(operator.getDescription())));
    }

    /** The failure itself, unless its trace would show a secret. */
    Exception hiddenIn(Exception failure) {
        String trace = ExceptionUtils.stringifyException(failure);
        String safe = hiddenIn(trace);
        return safe.equals(trace) ? failure : new JobException(safe);
    }

    /** What a library's failure and its causes say, for a job that cannot start. */
    public JobException refusal(String what, Throwable failure) {
        Set<String> messages = new LinkedHashSet<>();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            messages.add(Objects.requireNonNullElse(cause.getMessage(), cause.toString())
                    .strip());
        }
        return new JobException(what + ": " + hiddenIn(String.join("\n", messages)));
    }
}
