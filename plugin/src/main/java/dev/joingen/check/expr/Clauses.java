package dev.joingen.check.expr;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.spec.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows the clauses of SQL that a spec writes as keys, so that an expression with one gets an error that shows the key. */
final class Clauses {
    private static final Pattern QUOTED = Pattern.compile("'[^']*+'|`[^`]*+`");
    private static final Pattern OVER = Pattern.compile("(?i)\\)\\s*(OVER)\\b");
    private static final Pattern PARTITION =
            Pattern.compile("(?is)PARTITION\\s+BY\\s+(.+?)\\s*(?:ORDER\\s+BY|\\)[^)]*$)");
    private static final Pattern ROWS = Pattern.compile("(?i)ROWS\\s+(?:BETWEEN\\s+)?(\\d{1,9})\\s+PRECEDING");
    private static final Pattern RANGE =
            Pattern.compile("(?i)RANGE\\s+(?:BETWEEN\\s+)?INTERVAL\\s+'(\\d+)'\\s+([SMHD])(?:ECOND|INUTE|OUR|AY)");

    private record Clause(Pattern words, String key) {
        Clause(String words, String key) {
            this(Pattern.compile("(?i)(?<![\\w.])(" + words + ")\\s"), key);
        }
    }

    private static final List<Clause> OTHERS = List.of(
            new Clause("UNION(?:\\s+ALL)?", "union: [a, b]"),
            new Clause("SELECT", "views: {NAME: {from: ..., select: [...]}}, which another block then reads"),
            new Clause("GROUP\\s+BY|^\\s*DISTINCT", "group: {by: [...]}"),
            new Clause("HAVING", "having: ..."),
            new Clause("JOIN", "join: {left: ..., right: ..., keys: ...}"),
            new Clause("UNNEST", "unnest: {field: ..., as: ...}"),
            new Clause("ORDER\\s+BY|LIMIT", "top: {order: [...], rows: 10}"),
            new Clause("WHERE", "where: ..."),
            new Clause("FROM", "from: ..."));

    private Clauses() {}

    /** A better message for a text that is no expression, if it has such a clause. */
    static Optional<Mistake> in(Value.Text source) {
        String bare = QUOTED.matcher(source.text())
                .replaceAll(quoted -> " ".repeat(quoted.group().length()));
        Matcher over = OVER.matcher(bare);
        if (over.find()) {
            return Optional.of(mistake(
                    source,
                    over,
                    overKey(source.text().substring(over.end())) + ", and leave the call without OVER (...)"));
        }
        String outside = withoutCalls(bare);
        return OTHERS.stream()
                .flatMap(clause -> clause.words()
                        .matcher(outside)
                        .results()
                        .limit(1)
                        .map(found -> mistake(source, found, clause.key())))
                .findFirst();
    }

    /** A function's brackets have words of their own, such as FROM and ORDER BY. */
    private static String withoutCalls(String text) {
        StringBuilder outside = new StringBuilder(text);
        int depth = 0;
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == '('
                    && (depth > 0
                            || !text.substring(i + 1)
                                    .stripLeading()
                                    .regionMatches(true, 0, "SELECT ", 0, "SELECT ".length()))) {
                depth++;
            }
            if (depth > 0) {
                outside.setCharAt(i, ' ');
                depth -= text.charAt(i) == ')' ? 1 : 0;
            }
        }
        return outside.toString();
    }

    private static String overKey(String window) {
        List<String> parts = new ArrayList<>();
        PARTITION.matcher(window).results().limit(1).forEach(by -> parts.add("by: [" + by.group(1) + "]"));
        ROWS.matcher(window)
                .results()
                .limit(1)
                .forEach(rows -> parts.add("rows: " + (Long.parseLong(rows.group(1)) + 1)));
        Matcher range = RANGE.matcher(window);
        parts.add(range.find() ? "range: " + range.group(1) + range.group(2).toLowerCase(Locale.ROOT) : "ttl: 30d");
        return "over: {" + String.join(", ", parts) + "}";
    }

    private static Mistake mistake(Value.Text source, MatchResult words, String key) {
        return new Mistake(
                source.part(words.start(1), words.end(1)),
                words.group(1).strip().toUpperCase(Locale.ROOT) + " is a key of the spec, and no part of an expression",
                "write " + key);
    }
}
