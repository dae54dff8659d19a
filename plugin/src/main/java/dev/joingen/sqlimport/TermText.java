package dev.joingen.sqlimport;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes terms as a spec's expressions. The function writes fields, bounds and times of arrival. */
record TermText(Function<Term, String> leaves) {
    /** From the loosest to the tightest. */
    private static final List<Pattern> OPERATORS = Stream.of(
                    "OR", "AND", "NOT", "IS .*|[<>=]+|(NOT )?(IN|BETWEEN|LIKE)", "[+-]", "[*/%]|\\|\\|", "SIGN[+-]")
            .map(Pattern::compile)
            .toList();

    private static final int TEST = 3;
    private static final Pattern KEYWORD = Pattern.compile(
            "(?i)and|or|not|is|in|as|like|between|escape|case|when|then|else|end|null|true|false|unknown|interval|distinct|from|for|to|filter|where|order|by|asc|desc|both|leading|trailing");

    static String name(String name) {
        return name.matches("[A-Za-z_]\\w*") && !KEYWORD.matcher(name).matches()
                ? name
                : "`" + name.replace("`", "``") + "`";
    }

    String of(Term term) {
        if (term instanceof Term.Word word) {
            return word.text();
        }
        if (term instanceof Term.Element element) {
            return name(element.name());
        }
        if (term instanceof Term.Interval interval) {
            return interval(interval);
        }
        if (term instanceof Term.Rank rank) {
            throw rank.place()
                    .mistake(
                            "a row's number cannot be a value",
                            "it can stand in a subquery, whose rows are filtered as in WHERE rownum <= 3");
        }
        return term instanceof Term.Call call ? call(call) : leaves.apply(term);
    }

    private static String interval(Term.Interval interval) {
        long amount = interval.amount();
        for (ChronoUnit unit : List.of(ChronoUnit.DAYS, ChronoUnit.HOURS, ChronoUnit.MINUTES)) {
            if (!interval.months() && amount != 0 && amount % unit.getDuration().toMillis() == 0) {
                return "INTERVAL '%d' %s"
                        .formatted(
                                amount / unit.getDuration().toMillis(),
                                unit.name().replaceFirst("S$", ""));
            }
        }
        return interval.months()
                ? "INTERVAL '%d' MONTH".formatted(amount)
                : "INTERVAL '%s' SECOND"
                        .formatted(BigDecimal.valueOf(amount, 3)
                                .stripTrailingZeros()
                                .toPlainString());
    }

    private static int binding(Term term) {
        return IntStream.range(0, OPERATORS.size())
                .filter(i -> term instanceof Term.Call call
                        && OPERATORS.get(i).matcher(call.op()).matches())
                .findFirst()
                .orElse(OPERATORS.size());
    }

    /** In parentheses, unless it binds at least so tightly. */
    private String operand(Term term, int least) {
        return binding(term) < least ? "(" + of(term) + ")" : of(term);
    }

    private String list(List<Term> terms) {
        return terms.stream().map(this::of).collect(joining(", "));
    }

    private String call(Term.Call call) {
        List<Term> args = call.args();
        String op = call.op();
        int own = binding(call);
        if (op.endsWith("()")) {
            return op.replace("()", "(" + inside(call) + ")");
        }
        if (op.equals("CASE")) {
            return choice(args);
        }
        String first = operand(args.get(0), own == TEST || args.size() == 1 ? own + 1 : own);
        return switch (op) {
            case "NOT" -> "NOT " + operand(args.get(0), TEST + 1);
            case "SIGN-", "SIGN+" -> op.substring("SIGN".length()) + first;
            case "IN", "NOT IN" -> first + " " + op + " (" + list(args.subList(1, args.size())) + ")";
            case "BETWEEN", "NOT BETWEEN" ->
                first + " " + op + " " + operand(args.get(1), own + 1) + " AND " + operand(args.get(2), own + 1);
            case "ARRAY", "MAP" -> op + "[" + list(args) + "]";
            case "[]" -> first + "[" + of(args.get(1)) + "]";
            case "." -> first + "." + of(args.get(1));
            case "DISTINCT" -> "DISTINCT " + list(args);
            case "FILTER" -> first + " FILTER (WHERE " + of(args.get(1)) + ")";
            case "AND", "OR" -> args.stream().map(arg -> operand(arg, own)).collect(joining(" " + op + " "));
            default ->
                first + " " + op + (args.size() > 1 ? " " + operand(args.get(1), own + 1) : "")
                        + (args.size() > 2 ? " ESCAPE " + of(args.get(2)) : "");
        };
    }

    private String inside(Term.Call call) {
        List<String> args = call.args().stream().map(this::of).toList();
        String between = switch (call.op()) {
            case "CAST()", "TRY_CAST()" -> " AS ";
            case "EXTRACT()" -> " FROM ";
            case "POSITION()" -> " IN ";
            case "FLOOR()", "CEIL()" -> " TO ";
            default -> ", ";
        };
        if (call.is("TRIM()")) {
            return args.get(0).equals("BOTH") && args.get(1).equals("' '")
                    ? args.get(2)
                    : args.get(0) + " " + args.get(1) + " FROM " + args.get(2);
        }
        return String.join(between, args);
    }

    private String choice(List<Term> args) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i < args.size() - 1; i += 2) {
            text.append(" WHEN ").append(of(args.get(i))).append(" THEN ").append(of(args.get(i + 1)));
        }
        Term otherwise = args.get(args.size() - 1);
        return text + (otherwise.equals(new Term.Word("NULL")) ? "" : " ELSE " + of(otherwise)) + " END";
    }
}
