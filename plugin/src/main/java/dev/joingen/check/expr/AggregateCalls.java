package dev.joingen.check.expr;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.function.Zoning;
import dev.joingen.model.AggregateCall;
import dev.joingen.model.AggregateCall.Kind;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Decimal;
import dev.joingen.model.Type.Simple;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Types the calls of aggregate functions in one block, and collects what must be accumulated for them. Types are Flink SQL's. */
public final class AggregateCalls {
    public static final List<String> NAMES = List.of("COUNT", "SUM", "AVG", "MIN", "MAX", "ARRAY_AGG");

    /** A Java function cannot simply take the place of one of these. */
    static final Set<String> ONLY_IN_FLINK = Set.of(
            "COLLECT",
            "FIRST_VALUE",
            "JSON_ARRAYAGG",
            "JSON_OBJECTAGG",
            "LAST_VALUE",
            "LISTAGG",
            "PERCENTILE",
            "STDDEV_POP",
            "STDDEV_SAMP",
            "VARIANCE",
            "VAR_POP",
            "VAR_SAMP");

    /** Holds the sum of any number of decimals exactly. */
    private static final int SUM_DIGITS = 60;

    private final Scope scope;
    private final Map<List<?>, AggregateCall> calls = new LinkedHashMap<>();

    /** A call's arguments, sorted by the words between them. */
    private record Written(
            boolean distinct,
            boolean star,
            List<Syntax> values,
            List<Syntax> order,
            List<Boolean> descending,
            @Nullable Syntax filter) {}

    /** The scope is that of the single rows, which the arguments see. */
    public AggregateCalls(Scope scope) {
        this.scope = scope;
    }

    public List<AggregateCall> all() {
        return List.copyOf(calls.values());
    }

    Expr type(String name, Syntax.Apply call) {
        Typer rows = new Typer(scope, null);
        Written written = read(name, call);
        Span span = call.args().isEmpty()
                ? call.span()
                : call.span().through(call.args().get(call.args().size() - 1).span());
        Accumulated accumulated = new Accumulated(
                written.filter() == null ? null : rows.as(Simple.BOOLEAN, written.filter(), "FILTER"),
                span,
                rows.zone());
        if (written.star()) {
            return accumulated.count(null);
        }
        Syntax argument = written.values().get(0);
        if (name.equals("SUM") || name.equals("AVG")) {
            return accumulated.sumOrMean(name.equals("AVG"), rows.number(argument, name), written.distinct());
        }
        Expr value = rows.alike(List.of(argument), name, Coercion::common).get(0);
        if (name.equals("COUNT")) {
            return written.distinct()
                    ? accumulated.add(Kind.COUNT_DISTINCT, value, Simple.LONG)
                    : accumulated.count(value);
        }
        if (name.equals("ARRAY_AGG")) {
            List<Expr> keys = written.order().stream()
                    .map(key -> rows.alike(List.of(key), "ORDER BY", Coercion::common)
                            .get(0))
                    .toList();
            return accumulated.array(value, keys, written);
        }
        if (value.type().isNested()) {
            throw new Mistake(
                    argument.span(),
                    name + " cannot order values of " + value.type(),
                    "top keeps a group's first rows");
        }
        return accumulated.add(Kind.valueOf(name), value, value.type());
    }

    private static Written read(String name, Syntax.Apply call) {
        List<Syntax> values = new ArrayList<>();
        List<Syntax> order = new ArrayList<>();
        List<Syntax> filter = new ArrayList<>();
        List<Boolean> descending = new ArrayList<>();
        Set<String> words = new HashSet<>();
        for (Syntax arg : call.args()) {
            if (arg instanceof Syntax.Keyword keyword) {
                words.add(keyword.word());
                if (keyword.word().equals("DESC") && !descending.isEmpty()) {
                    descending.set(descending.size() - 1, true);
                }
            } else if (words.contains("FILTER")) {
                filter.add(arg);
            } else if (words.contains("ORDER BY")) {
                order.add(arg);
                descending.add(false);
            } else {
                values.add(arg);
            }
        }
        boolean star = words.contains("*");
        if (values.size() != (star ? 0 : 1) || filter.size() > 1 || (star && !name.equals("COUNT"))) {
            throw new Mistake(
                    call.span(),
                    name + " takes one value" + (name.equals("COUNT") ? ", or *" : ""),
                    values.size() > 1 ? "several make one as ROW(a, b)" : null);
        }
        if (!order.isEmpty() && !name.equals("ARRAY_AGG")) {
            throw new Mistake(order.get(0).span(), "ORDER BY is for ARRAY_AGG");
        }
        return new Written(
                words.contains("DISTINCT"), star, values, order, descending, filter.isEmpty() ? null : filter.get(0));
    }

    /** Adds what one call accumulates. Equal values of two calls are accumulated once. */
    private final class Accumulated {
        private final @Nullable Expr filter;
        private final Span span;
        private final ZoneId zone;

        Accumulated(@Nullable Expr filter, Span span, ZoneId zone) {
            this.filter = filter;
            this.span = span;
            this.zone = zone;
        }

        /** Counts the rows in which the value is not NULL, or all if there is none. */
        Expr count(@Nullable Expr value) {
            Expr counted = filter;
            if (value != null && value.nullable()) {
                Expr present = Expr.Call.strict(
                        Op.NOT, Simple.BOOLEAN, new Expr.Call(Op.IS_NULL, List.of(value), Simple.BOOLEAN, false));
                counted = filter == null ? present : Expr.Call.strict(Op.AND, Simple.BOOLEAN, filter, present);
            }
            return add(Kind.COUNT, null, counted, List.of(), Simple.LONG);
        }

        Expr sumOrMean(boolean mean, Expr value, boolean distinct) {
            Type type = value.type();
            Type wide = type instanceof Decimal decimal
                    ? new Decimal(SUM_DIGITS, decimal.scale())
                    : type.isWhole() ? Simple.LONG : Simple.DOUBLE;
            Expr summed = type instanceof Decimal ? value : Coercion.cast(value, wide);
            Expr sum = add(distinct ? Kind.SUM_DISTINCT : Kind.SUM, summed, wide);
            Expr count = distinct ? add(Kind.COUNT_DISTINCT, value, Simple.LONG) : count(value);
            Expr result;
            if (type instanceof Decimal decimal) {
                Expr total = Expr.Call.strict(Op.TOTAL, new Decimal(Decimal.MOST_DIGITS, decimal.scale()), sum);
                result = mean ? Arithmetic.binary(Op.DIVIDE, total, count) : total;
            } else {
                result = Coercion.cast(
                        mean
                                ? Expr.Call.strict(Op.MEAN, wide, sum, Coercion.cast(count, wide))
                                : Expr.Call.strict(Op.TOTAL, type.isWhole() ? type : wide, sum),
                        type);
            }
            Expr none =
                    Expr.Call.strict(Op.EQUAL, Simple.BOOLEAN, count, Coercion.cast(Expr.Literal.of(0), Simple.LONG));
            return new Expr.Call(
                    Op.CASE, List.of(none, new Expr.Literal(result.type(), null), result), result.type(), true);
        }

        Expr array(Expr element, List<Expr> keys, Written written) {
            Expr entry = element;
            if (!keys.isEmpty()) {
                List<Type.Member> members = new ArrayList<>();
                keys.forEach(key -> members.add(new Type.Member("key" + (members.size() + 1), key.type())));
                members.add(new Type.Member("element", element.type()));
                entry = new Expr.Call(
                        Op.ROW,
                        Stream.concat(keys.stream(), Stream.of(element)).toList(),
                        new Type.RowOf(members),
                        false);
            }
            return add(
                    written.distinct() ? Kind.ARRAY_DISTINCT : Kind.ARRAY,
                    entry,
                    filter,
                    written.descending(),
                    new Type.ArrayOf(element.type()));
        }

        Expr add(Kind kind, Expr value, Type type) {
            return add(kind, value, filter, List.of(), type);
        }

        private Expr add(Kind kind, @Nullable Expr value, @Nullable Expr test, List<Boolean> descending, Type type) {
            boolean nullable = switch (kind) {
                case COUNT, SUM, COUNT_DISTINCT, SUM_DISTINCT -> false;
                case MIN, MAX, ARRAY, ARRAY_DISTINCT -> true;
            };
            Field result =
                    Field.derived("group", kind.name().toLowerCase(Locale.ROOT) + (calls.size() + 1), type, nullable);
            AggregateCall call = calls.computeIfAbsent(
                    Arrays.asList(kind, value, test, descending),
                    absent -> new AggregateCall(kind, formula(value), formula(test), descending, result));
            return new Expr.Ref(call.result(), nullable);
        }

        private @Nullable Formula formula(@Nullable Expr expr) {
            if (expr == null) {
                return null;
            }
            Formulas.requireRepeatable(expr, span);
            return new Formula(new Zoning(zone).apply(expr), span.text().replaceAll("\\s+", " ") + ")", span);
        }
    }
}
