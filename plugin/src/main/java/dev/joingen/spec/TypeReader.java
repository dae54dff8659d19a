package dev.joingen.spec;

import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a type, in the spec's spelling or in Flink SQL's. */
public final class TypeReader {
    private static final Pattern TOKEN = Pattern.compile("\\s*+(`(?:[^`]|``)++`|[\\p{L}\\p{N}_$]++|\\S|$)");
    private static final Pattern NOT_NULL = Pattern.compile("(?i)\\snot\\s+null\\s*$");
    private static final List<String> NAMES = List.of(
            "string",
            "boolean",
            "short",
            "int",
            "long",
            "float",
            "double",
            "decimal",
            "date",
            "time",
            "timestamp",
            "datetime",
            "bytes",
            "array",
            "map",
            "row");
    private static final int DEEPEST = 16;

    private final Value.Text source;
    private final Matcher tokens;
    private final boolean cast;
    private String token = "";

    /** A field's type, and whether it may be NULL. */
    record Declared(Type type, boolean nullable) {}

    private TypeReader(Value.Text source, int from, int to, boolean cast) {
        this.source = source;
        this.tokens = TOKEN.matcher(source.text()).region(from, to);
        this.cast = cast;
        advance();
    }

    static Declared declared(Value.Text source) {
        Matcher notNull = NOT_NULL.matcher(source.text());
        boolean required = notNull.find();
        int end = required ? notNull.start() : source.text().length();
        return new Declared(new TypeReader(source, 0, end, false).whole(), !required);
    }

    /** The target of a {@code CAST}, which is a part of the text. */
    public static Type castTarget(Value.Text source, int from, int to) {
        return new TypeReader(source, from, to, true).whole();
    }

    private Type whole() {
        Type type = type(0);
        if (!token.isEmpty()) {
            throw new Mistake(here(), "'" + token + "' cannot follow the type " + type);
        }
        return type;
    }

    private Type type(int depth) {
        Span at = here();
        String name = token.toLowerCase(Locale.ROOT);
        if (depth > DEEPEST) {
            throw new Mistake(at, "the type is nested deeper than the limit of " + DEEPEST);
        }
        advance();
        return switch (name) {
            case "string", "text" -> Simple.STRING;
            case "varchar" -> withLength(Simple.STRING);
            case "bytes" -> Simple.BYTES;
            case "varbinary" -> withLength(Simple.BYTES);
            case "boolean", "bool" -> Simple.BOOLEAN;
            case "short", "smallint" -> Simple.SHORT;
            case "int", "integer" -> Simple.INT;
            case "long", "bigint" -> Simple.LONG;
            case "float", "real" -> Simple.FLOAT;
            case "double" -> {
                accept("precision");
                yield Simple.DOUBLE;
            }
            case "decimal", "dec", "numeric" -> decimal(at);
            case "date" -> Simple.DATE;
            case "time" -> time();
            case "timestamp", "timestamp_ltz" -> timestamp();
            case "datetime" -> Simple.dateTime(digits());
            case "array" -> array(depth);
            case "map" -> map(depth);
            case "row" -> row(depth);
            case "" -> throw new Mistake(at, "a type is missing here");
            default -> throw new Mistake(at, "there is no type '" + name + "'", Hints.choose(name, NAMES));
        };
    }

    /** Flink does not enforce a column's length either, but its CAST would cut the value to it. */
    private Type withLength(Type type) {
        Span at = here();
        if (accept("(")) {
            if (cast) {
                throw new Mistake(at, "a CAST takes no length", "cast to STRING, and cut it with SUBSTRING");
            }
            number();
            expect(")");
        }
        return type;
    }

    private Type decimal(Span at) {
        if (!accept("(")) {
            if (cast) {
                return new Type.Decimal(10, 0);
            }
            throw new Mistake(at, "a decimal needs its precision and scale", "such as decimal(10,2)");
        }
        int precision = number();
        int scale = accept(",") ? number() : 0;
        Span span = at.through(here());
        expect(")");
        if (precision < 1 || precision > Type.Decimal.MOST_DIGITS || scale > precision) {
            throw new Mistake(span, "a decimal has 1 to 38 digits, and its scale is at most that number");
        }
        return new Type.Decimal(precision, scale);
    }

    private Type time() {
        if (accept("(")) {
            Span at = here();
            if (number() != 6) {
                throw new Mistake(at, "a time of day is in microseconds", "write time");
            }
            expect(")");
        }
        return Simple.TIME;
    }

    private int digits() {
        if (!accept("(")) {
            return 3;
        }
        Span at = here();
        int digits = number();
        if (digits > 9) {
            throw new Mistake(at, "a time has 0 to 9 digits after its seconds", "without a number, it has 3");
        }
        expect(")");
        return digits;
    }

    private Type timestamp() {
        Type type = Simple.timestamp(digits());
        if (accept("with") || accept("without")) {
            accept("local");
            expect("time");
            expect("zone");
        }
        return type;
    }

    private Type array(int depth) {
        expect("<");
        Type element = type(depth + 1);
        expect(">");
        return new Type.ArrayOf(element);
    }

    private Type map(int depth) {
        expect("<");
        Span at = here();
        Type key = type(depth + 1);
        if (key.isNested()) {
            throw new Mistake(at, "a map's key cannot be " + key);
        }
        expect(",");
        Type value = type(depth + 1);
        expect(">");
        return new Type.MapOf(key, value);
    }

    private Type row(int depth) {
        String closing = accept("(") ? ")" : ">";
        if (closing.equals(">")) {
            expect("<");
        }
        Map<String, Type.Member> members = new LinkedHashMap<>();
        do {
            Span at = here();
            if (!token.matches("(?s)[`\\p{L}_$].*") || token.equals("`")) {
                throw new Mistake(at, "a member's name is missing here", "such as row<city string, zip int>");
            }
            String name = token.startsWith("`")
                    ? token.substring(1, token.length() - 1).replace("``", "`")
                    : token;
            advance();
            if (members.put(name, new Type.Member(name, type(depth + 1))) != null) {
                throw new Mistake(at, "duplicate member '" + name + "'");
            }
        } while (accept(","));
        expect(closing);
        return new Type.RowOf(List.copyOf(members.values()));
    }

    private int number() {
        if (!token.matches("[0-9]{1,9}")) {
            throw new Mistake(here(), "a number is missing here");
        }
        int number = Integer.parseInt(token);
        advance();
        return number;
    }

    private void expect(String wanted) {
        if (!accept(wanted)) {
            throw new Mistake(here(), "'" + wanted + "' is missing here");
        }
    }

    private boolean accept(String wanted) {
        boolean found = token.equalsIgnoreCase(wanted);
        if (found) {
            advance();
        }
        return found;
    }

    private void advance() {
        token = tokens.find() ? tokens.group(1) : "";
    }

    private Span here() {
        return token.isEmpty() ? source.part(tokens.regionEnd(), 0) : source.part(tokens.start(1), tokens.end(1));
    }
}
