package dev.joingen.spec;

import dev.joingen.diagnostic.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Inside braces or brackets, YAML cuts {@code decimal(10,2)} and {@code COALESCE(a, b)} at the comma. This mends them. */
final class Commas {
    private static final Pattern NESTED_TYPE = Pattern.compile("(?i)(array|map|row)\\s*<\\s*[\\w`]");
    private static final int MOST_PIECES = 2_000;

    private Commas() {}

    static List<Value> rejoinItems(List<Value> items) {
        List<Value> joined = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            int last = lastPiece(items, i);
            joined.add(last == i ? items.get(i) : join(items.get(i), items.get(last)));
            i = last;
        }
        return joined;
    }

    /** The pieces of a cut value become keys without a value, and those of a cut key all but the last. */
    static List<Value.Entry> rejoinEntries(List<Value.Entry> entries) {
        List<Value> keys = entries.stream().<Value>map(Value.Entry::key).toList();
        List<Value.Entry> joined = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            int keyEnd = isAbsent(entries.get(i).value()) ? lastPiece(keys, i) : i;
            Value.Text key = keyEnd == i ? entries.get(i).key() : join(keys.get(i), keys.get(keyEnd));
            List<Value> pieces = new ArrayList<>(List.of(entries.get(keyEnd).value()));
            for (int next = keyEnd + 1;
                    next < entries.size() && isAbsent(entries.get(next).value());
                    next++) {
                pieces.add(keys.get(next));
            }
            int valueEnd = lastPiece(pieces, 0);
            joined.add(new Value.Entry(key, valueEnd == 0 ? pieces.get(0) : join(pieces.get(0), pieces.get(valueEnd))));
            i = keyEnd + valueEnd;
        }
        return joined;
    }

    /** The piece that closes what the first one opens, or else the first itself. */
    private static int lastPiece(List<Value> pieces, int first) {
        if (!(pieces.get(first) instanceof Value.Text start) || !isPlain(start)) {
            return first;
        }
        for (int last = first; last < Math.min(pieces.size(), first + MOST_PIECES); last++) {
            if (!(pieces.get(last) instanceof Value.Text)) {
                break;
            }
            if (isClosed(start.span().through(pieces.get(last).span()).text())) {
                return last;
            }
        }
        return first;
    }

    private static boolean isClosed(String text) {
        boolean type = NESTED_TYPE.matcher(text).lookingAt();
        int depth = 0;
        char quote = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (quote != 0) {
                quote = c == quote ? 0 : quote;
            } else if (c == '\'' || c == '`') {
                quote = c;
            } else if (c == '(' || (type && c == '<')) {
                depth++;
            } else if (c == ')' || (type && c == '>')) {
                depth--;
            }
        }
        return depth <= 0 && quote == 0;
    }

    private static Value.Text join(Value first, Value last) {
        Span span = first.span().through(last.span());
        return new Value.Text(span.text().replaceAll("[ \\t]*+\\n\\s*", " "), span);
    }

    private static boolean isPlain(Value.Text text) {
        return !text.span().text().matches("(?s)['\"&].*");
    }

    private static boolean isAbsent(Value value) {
        return value.span().start() == value.span().end();
    }
}
