package dev.joingen.check.expr;

import static java.util.Objects.requireNonNull;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Type;
import dev.joingen.spec.TypeReader;
import dev.joingen.spec.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression with each name, literal and type replaced by a placeholder, which leaves the parser only its structure.
 * So a field may have any name, and no other SQL dialect's literals, comments or modifiers slip through.
 */
final class Skeleton {
    private static final String NAME = "`(?:[^`]|``)++`|[\\p{L}_$][\\p{L}\\p{N}\\p{M}_$]*+";
    private static final Pattern TOKEN = Pattern.compile("\\s*+(?:(?<name>" + NAME + ")|(?<text>'(?:[^']++|'')*+')"
            + "|(?<number>(?:[0-9]++\\.?[0-9]*+|\\.[0-9]++)(?:[eE][+-]?[0-9]++)?)|<=|>=|<>|!=|==|\\|\\||--|/\\*|\\S)");
    private static final Set<String> KEYWORDS = Set.of(
            "AND",
            "OR",
            "NOT",
            "IS",
            "NULL",
            "TRUE",
            "FALSE",
            "DISTINCT",
            "FROM",
            "FOR",
            "IN",
            "BETWEEN",
            "LIKE",
            "ESCAPE",
            "CASE",
            "WHEN",
            "THEN",
            "ELSE",
            "END");
    private static final Set<String> SYMBOLS =
            Set.of("(", ")", "[", "]", ",", "+", "-", "*", "/", "%", "=", "<", ">", "<=", ">=", "<>", "!=", "||");
    private static final int DEEPEST = 40;

    private enum Kind {
        NAME,
        TEXT,
        NUMBER,
        SYMBOL
    }

    /** What an open bracket holds, where that has words of its own. Those words are rewritten as further arguments. */
    private enum Bracket {
        PLAIN,
        AGGREGATE,
        ORDERED_AGGREGATE,
        EXTRACT,
        ROUNDING,
        POSITION,
        JSON,
        CONSTRUCTOR
    }

    private record Token(Kind kind, String text, int start, int end) {
        boolean is(String... words) {
            return Stream.of(words).anyMatch(text::equalsIgnoreCase);
        }
    }

    private final Value.Text source;
    private final Scope scope;
    private final boolean mayHaveAlias;

    /** The brackets that are open, the innermost first. */
    private final Deque<Bracket> brackets = new ArrayDeque<>();

    private final List<Token> tokens = new ArrayList<>();
    private final List<Syntax> atoms = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private final NavigableMap<Integer, Token> origins = new TreeMap<>();
    private Syntax.@Nullable Name alias;
    private int next;
    private int depth;

    Skeleton(Value.Text source, Scope scope, boolean mayHaveAlias) {
        this.source = source;
        this.scope = scope;
        this.mayHaveAlias = mayHaveAlias;
        Matcher found = TOKEN.matcher(source.text());
        while (found.find()) {
            Kind kind = Stream.of(Kind.NAME, Kind.TEXT, Kind.NUMBER)
                    .filter(one -> found.group(one.name().toLowerCase(Locale.ROOT)) != null)
                    .findFirst()
                    .orElse(Kind.SYMBOL);
            String token = found.group().stripLeading();
            tokens.add(new Token(kind, token, found.end() - token.length(), found.end()));
        }
        while (next < tokens.size()) {
            take(tokens.get(next++));
        }
        if (text.isEmpty()) {
            throw new Mistake(source.span(), "the expression is empty");
        }
    }

    String text() {
        return text.toString();
    }

    /** The name after a final {@code AS}. */
    Syntax.@Nullable Name alias() {
        return alias;
    }

    Syntax atom(String placeholder) {
        return atoms.get(Integer.parseInt(placeholder.substring(1)));
    }

    /** Where the token at this offset of the skeleton was written. */
    Span origin(int offset) {
        return span(requireNonNull(origins.floorEntry(Math.max(0, offset))).getValue());
    }

    private void take(Token token) {
        switch (token.kind()) {
            case TEXT -> atom(token, new Syntax.Constant(Literals.text(token.text()), span(token)));
            case NUMBER -> atom(token, new Syntax.Constant(Literals.number(token.text(), span(token)), span(token)));
            case NAME -> word(token);
            case SYMBOL -> symbol(token);
        }
    }

    private void symbol(Token token) {
        if (token.is(".") && peek(-2).is(")", "]") && peek(0).kind() == Kind.NAME) {
            Syntax.Name member = name(tokens.get(next++));
            write(token, "[");
            atom(token, new Syntax.MemberName(member, member.span()));
            write(token, "]");
            return;
        }
        if (token.is(":") && within(Bracket.JSON)) {
            write(token, ",");
            return;
        }
        if (!SYMBOLS.contains(token.text())) {
            throw new Mistake(span(token), "an expression cannot have " + token.text() + " here", hint(token.text()));
        }
        if (token.is("(", "[")) {
            open(token);
        } else if (token.is(")", "]")) {
            close(token);
        } else if (token.is("*") && within(Bracket.AGGREGATE) && peek(-2).is("(")) {
            keyword(token, "*");
        } else {
            write(token, token.text());
        }
    }

    private void open(Token token) {
        nest(1, token);
        Token before = peek(-2);
        Bracket bracket = Bracket.PLAIN;
        // The spec's own fields and functions win over these names.
        if (token.is("[") && before.is("ARRAY", "MAP") && !peek(-3).is(".") && !scope.hasField(before.text())) {
            bracket = Bracket.CONSTRUCTOR;
        } else if (token.is("(")
                && !scope.session().functions().containsKey(before.text().toUpperCase(Locale.ROOT))) {
            bracket = switch (before.text().toUpperCase(Locale.ROOT)) {
                case "EXTRACT" -> Bracket.EXTRACT;
                case "FLOOR", "CEIL", "CEILING" -> Bracket.ROUNDING;
                case "POSITION" -> Bracket.POSITION;
                case "JSON_OBJECT", "JSON_ARRAY" -> Bracket.JSON;
                default -> before.is(AggregateCalls.NAMES.toArray(String[]::new)) ? Bracket.AGGREGATE : Bracket.PLAIN;
            };
        }
        brackets.push(bracket);
        write(token, bracket == Bracket.CONSTRUCTOR ? "(" : token.text());
    }

    private void close(Token token) {
        boolean aggregate = within(Bracket.AGGREGATE) || within(Bracket.ORDERED_AGGREGATE);
        Bracket closed = brackets.poll();
        if (aggregate && peek(0).is("FILTER") && peek(1).is("(") && peek(2).is("WHERE")) {
            // The filter's closing bracket ends the call.
            write(token, ",");
            keyword(peek(0), "FILTER");
            write(token, ",");
            next += 3;
            brackets.push(Bracket.PLAIN);
            return;
        }
        nest(-1, token);
        write(token, closed == Bracket.CONSTRUCTOR && token.is("]") ? ")" : token.text());
    }

    private boolean within(Bracket bracket) {
        return brackets.peek() == bracket;
    }

    private void keyword(Token token, String word) {
        atom(token, new Syntax.Keyword(word, span(token)));
    }

    /** Takes a word that belongs to the innermost call, such as the TO of {@code FLOOR(t TO DAY)}. Returns whether it was one. */
    private boolean takeCallWord(Token token) {
        boolean aggregate = within(Bracket.AGGREGATE) || within(Bracket.ORDERED_AGGREGATE);
        if (aggregate && token.is("DISTINCT") && peek(-2).is("(")) {
            keyword(token, "DISTINCT");
            write(token, ",");
        } else if (within(Bracket.JSON) && token.is("KEY") && peek(-2).is("(", ",") && peek(0).kind() == Kind.TEXT) {
            return true;
        } else if (within(Bracket.JSON) && token.is("NULL", "ABSENT") && peek(0).is("ON") && peek(1).is("NULL")) {
            write(token, peek(-2).is("(") ? "" : ",");
            atom(token, new Syntax.Path(List.of(new Syntax.Name(token.text() + " ON NULL", span(token))), span(token)));
            next += 2;
        } else if (!endsOperand(peek(-2))) {
            return false;
        } else if ((within(Bracket.EXTRACT) && token.is("FROM"))
                || (within(Bracket.ROUNDING) && token.is("TO"))
                || (within(Bracket.POSITION) && token.is("IN"))
                || (within(Bracket.JSON) && token.is("VALUE"))) {
            write(token, ",");
        } else if (aggregate && token.is("ORDER") && peek(0).is("BY")) {
            next++;
            brackets.pop();
            brackets.push(Bracket.ORDERED_AGGREGATE);
            write(token, ",");
            keyword(token, "ORDER BY");
            write(token, ",");
        } else if (within(Bracket.ORDERED_AGGREGATE) && token.is("ASC", "DESC") && peek(0).is(",", ")")) {
            write(token, ",");
            keyword(token, token.text().toUpperCase(Locale.ROOT));
        } else {
            return false;
        }
        return true;
    }

    private static boolean endsOperand(Token token) {
        return switch (token.kind()) {
            case TEXT, NUMBER -> true;
            case SYMBOL -> token.is(")", "]");
            case NAME ->
                token.is("END", "NULL", "TRUE", "FALSE")
                        || !KEYWORDS.contains(token.text().toUpperCase(Locale.ROOT));
        };
    }

    private static @Nullable String hint(String symbol) {
        return switch (symbol) {
            case "\"" -> "text goes in 'single quotes', and a name in `backticks`";
            case "'", "`" -> "the quote is not closed";
            case "==" -> "write =";
            case "&", "|", "!" -> "write AND, OR and NOT";
            case "--", "/*" -> "a comment begins with #, as elsewhere in YAML";
            case "{" -> "${ } is filled in only in sources, sinks and job";
            default -> null;
        };
    }

    private void word(Token token) {
        String upper = token.text().toUpperCase(Locale.ROOT);
        boolean afterIs = peek(-2).is("IS") || (peek(-2).is("NOT") && peek(-3).is("IS"));
        if (takeCallWord(token)) {
            return;
        }
        if (peek(0).is(".")) {
            path(token);
        } else if (mayHaveAlias
                && next == tokens.size()
                && depth == 0
                && endsOperand(peek(-2))
                && !KEYWORDS.contains(upper)
                && !token.is("AS")) {
            alias = name(token);
        } else if (token.is("CURRENT_TIMESTAMP", "CURRENT_DATE", "LOCALTIMESTAMP")
                && !peek(0).is("(")
                && !scope.hasField(token.text())) {
            atom(token, new Syntax.Apply(upper + "()", List.of(), span(token)));
        } else if (token.is("NULL", "TRUE", "FALSE") && !afterIs) {
            atom(token, new Syntax.Constant(Literals.keyword(upper), span(token)));
        } else if (token.is("UNKNOWN") && afterIs) {
            write(token, "NULL");
        } else if (token.is("AS")) {
            as(token);
        } else if (token.is("DATE", "TIME", "DATETIME", "TIMESTAMP") && peek(0).kind() == Kind.TEXT) {
            Token value = tokens.get(next++);
            Span span = span(token).through(span(value));
            Type type = Type.Simple.valueOf(upper);
            atom(
                    token,
                    new Syntax.Constant(
                            Literals.time(
                                    Literals.unquoted(value.text()),
                                    type,
                                    scope.session().zone(),
                                    span),
                            span));
        } else if (token.is("INTERVAL") && (peek(0).kind() == Kind.TEXT || peek(0).kind() == Kind.NUMBER)) {
            interval(token);
        } else if (KEYWORDS.contains(upper) || isCallSyntax(token)) {
            nest(token.is("CASE") ? 1 : token.is("END") ? -1 : 0, token);
            write(token, upper);
        } else {
            path(token);
        }
    }

    /** The words of the two functions that have a syntax of their own. */
    private boolean isCallSyntax(Token token) {
        return (token.is("TRIM", "SUBSTRING") && peek(0).is("("))
                || (token.is("BOTH", "LEADING", "TRAILING") && peek(-2).is("(") && peek(-3).is("TRIM"));
    }

    private void path(Token first) {
        List<Syntax.Name> names = new ArrayList<>(List.of(name(first)));
        while (peek(0).is(".") && peek(1).kind() == Kind.NAME) {
            names.add(name(peek(1)));
            next += 2;
        }
        atom(first, new Syntax.Path(names, span(first).through(span(peek(-1)))));
    }

    /** At the top, AS names the result. Within brackets it is a CAST's, which becomes a call with two operands. */
    private void as(Token token) {
        if (depth == 0) {
            if (peek(0).kind() != Kind.NAME || next + 1 != tokens.size()) {
                throw new Mistake(
                        span(token), "AS takes one name, at the end", "a name with spaces goes in `backticks`");
            }
            alias = name(tokens.get(next++));
            return;
        }
        int open = 0;
        while (next < tokens.size() && (open > 0 || !peek(0).is(")"))) {
            open += peek(0).is("(") ? 1 : peek(0).is(")") ? -1 : 0;
            next++;
        }
        Token last = peek(-1);
        write(token, ",");
        atom(last, new Syntax.TypeName(TypeReader.castTarget(source, token.end(), last.end()), span(last)));
    }

    private void interval(Token token) {
        Token amount = tokens.get(next++);
        Token unit = peek(0);
        Span span = span(token).through(span(unit));
        next++;
        if (peek(0).is("(") && peek(1).kind() == Kind.NUMBER && peek(2).is(")")) {
            next += 3;
        }
        if (peek(0).is("TO")) {
            throw new Mistake(
                    span(peek(0)), "an interval has one unit", "add two: INTERVAL '1' DAY + INTERVAL '2' HOUR");
        }
        String number = amount.kind() == Kind.TEXT ? Literals.unquoted(amount.text()) : amount.text();
        atom(token, Literals.interval(number, unit.text(), span));
    }

    private void nest(int change, Token token) {
        depth += change;
        if (depth > DEEPEST) {
            throw new Mistake(span(token), "the expression is nested deeper than the limit of " + DEEPEST);
        }
    }

    private Syntax.Name name(Token token) {
        return new Syntax.Name(
                token.text().startsWith("`") ? Literals.unquoted(token.text()) : token.text(), span(token));
    }

    /** The token at a distance from the next one. */
    private Token peek(int distance) {
        int index = next + distance;
        int end = source.text().length();
        return index >= 0 && index < tokens.size() ? tokens.get(index) : new Token(Kind.SYMBOL, "", end, end);
    }

    private void atom(Token token, Syntax atom) {
        write(token, "n" + atoms.size());
        atoms.add(atom);
    }

    private void write(Token token, String piece) {
        origins.put(text.length(), token);
        text.append(piece).append(' ');
    }

    private Span span(Token token) {
        return source.part(token.start(), token.end());
    }
}
