package dev.joingen.check.expr;

import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.function.Arguments;
import dev.joingen.function.BuiltIn;
import dev.joingen.function.BuiltIns;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.JavaFunction;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import dev.joingen.model.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives an expression its types. This class has the operators, and {@link BuiltIns} has the functions. */
final class Typer {
    private final Scope scope;
    private final @Nullable AggregateCalls aggregates;

    /** The subject of a CASE stands in each of its conditions. */
    private final IdentityHashMap<Syntax, Expr> typed = new IdentityHashMap<>();

    /** Without aggregates to add to, a call of one is an error. */
    Typer(Scope scope, @Nullable AggregateCalls aggregates) {
        this.scope = scope;
        this.aggregates = aggregates;
    }

    ZoneId zone() {
        return scope.session().zone();
    }

    Expr type(Syntax syntax) {
        Expr expr = typed.get(syntax);
        if (expr == null) {
            expr = derive(syntax);
            typed.put(syntax, expr);
        }
        return expr;
    }

    /** An operand that must have the type. */
    Expr as(Type type, Syntax syntax, String operator) {
        Expr expr = type(syntax);
        if (!type.equals(Coercion.common(type, expr.type()))) {
            throw wrongType(syntax, operator, type.toString(), expr.type(), Coercion.canCast(expr.type(), type));
        }
        return Coercion.cast(expr, type);
    }

    Expr number(Syntax syntax, String operator) {
        Expr expr = type(syntax);
        if (!expr.type().isNumber() && expr.type() != Simple.NULL) {
            throw wrongType(syntax, operator, "a number", expr.type(), expr.type() == Simple.STRING);
        }
        return expr.type() == Simple.NULL ? Coercion.cast(expr, Simple.INT) : expr;
    }

    private static Mistake wrongType(Syntax syntax, String operator, String wanted, Type found, boolean castable) {
        return new Mistake(
                syntax.span(),
                operator + " takes " + wanted + " here, not " + found,
                castable ? "convert it with CAST" : null);
    }

    private Expr derive(Syntax syntax) {
        if (syntax instanceof Syntax.Constant constant) {
            return constant.literal();
        }
        if (syntax instanceof Syntax.Path path) {
            Scope.Found found = scope.resolve(path.names());
            Expr expr = found.expr();
            for (Syntax.Name name :
                    path.names().subList(found.names(), path.names().size())) {
                expr = member(expr, name);
            }
            return expr;
        }
        if (syntax instanceof Syntax.Apply apply) {
            return apply(apply.operator(), apply.args(), apply);
        }
        if (syntax instanceof Syntax.Keyword keyword) {
            throw new Mistake(keyword.span(), keyword.word() + " cannot stand here");
        }
        throw new Mistake(
                syntax.span(),
                syntax instanceof Syntax.Interval
                        ? "an interval can only be added to a time, or taken from one"
                        : "AS and a type can stand only in a CAST");
    }

    private Expr apply(String operator, List<Syntax> args, Syntax.Apply whole) {
        Optional<Op> infix = Stream.of(Op.values())
                .filter(op -> op.symbol().equals(operator))
                .findFirst();
        if (infix.isPresent()) {
            return infix(infix.get(), args.get(0), args.get(1));
        }
        return switch (operator) {
            case "AND", "OR" -> all(Op.valueOf(operator), args.stream().map(arg -> as(Simple.BOOLEAN, arg, operator)));
            case "NOT" -> Expr.Call.strict(Op.NOT, Simple.BOOLEAN, as(Simple.BOOLEAN, args.get(0), operator));
            case "IS NULL" -> is(Op.IS_NULL, type(args.get(0)));
            case "IS TRUE" -> is(Op.IS_TRUE, as(Simple.BOOLEAN, args.get(0), operator));
            case "IS FALSE" -> is(Op.IS_FALSE, as(Simple.BOOLEAN, args.get(0), operator));
            case "IS NOT DISTINCT FROM" -> {
                Expr bothNull = all(Op.AND, args.stream().map(arg -> is(Op.IS_NULL, type(arg))));
                yield all(Op.OR, Stream.of(bothNull, is(Op.IS_TRUE, compare(Op.EQUAL, args.get(0), args.get(1)))));
            }
            case "BETWEEN" ->
                all(
                        Op.AND,
                        Stream.of(
                                compare(Op.AT_LEAST, args.get(0), args.get(1)),
                                compare(Op.AT_MOST, args.get(0), args.get(2))));
            case "IN" -> {
                if (args.size() == 1) {
                    throw new Mistake(whole.span(), "the list after IN is empty");
                }
                yield all(Op.OR, args.stream().skip(1).map(arg -> compare(Op.EQUAL, args.get(0), arg)));
            }
            case "SIGN+" -> number(args.get(0), "+");
            case "SIGN-" -> Arithmetic.negate(number(args.get(0), "-"));
            case "LIKE" -> like(new CallArguments(this, operator, args, whole.span()));
            case "CASE" -> choice(args);
            case "[]" -> access(args.get(0), args.get(1));
            default -> call(whole);
        };
    }

    /** The spec's own functions come first, so that a new one of joingen's changes no spec. */
    private Expr call(Syntax.Apply call) {
        List<JavaFunction> own = call.operator().endsWith("()")
                ? scope.session().functions().get(call.operator().replace("()", ""))
                : null;
        if (own != null && own.isEmpty()) {
            throw new Scope.AlreadyReported();
        }
        if (own != null && !call.operator().equals("CAST()")) {
            return new JavaCalls(this, call.args(), call.span()).type(own);
        }
        String name = call.operator().replace("()", "");
        if (FrameCalls.NAMES.contains(name)) {
            FrameCalls frameCalls = aggregates == null ? null : aggregates.frameCalls();
            if (frameCalls == null) {
                throw new Mistake(
                        call.span(),
                        name + " goes by the order of a group's rows, so it cannot stand here",
                        "it stands in the select of a block that has over, such as over: {by: [customer], ttl: 30d}");
            }
            return frameCalls.type(name, call);
        }
        if (AggregateCalls.NAMES.contains(name)) {
            if (aggregates == null) {
                throw new Mistake(
                        call.span(),
                        name + " is an aggregate, which cannot stand here",
                        "it stands in the select or the having of a block that has group or over, and not within another aggregate");
            }
            return aggregates.type(name, call);
        }
        BuiltIn function = BuiltIns.named(name).orElseThrow(() -> unknownFunction(name, call.span()));
        return function.rule().apply(new CallArguments(this, name, call.args(), call.span()));
    }

    /** Many functions differ in a letter, as POWER and LOWER do. So a name is suggested only if it begins and ends alike. */
    private Mistake unknownFunction(String name, Span span) {
        List<String> alike = Stream.of(
                        BuiltIns.names(),
                        AggregateCalls.NAMES,
                        scope.session().functions().keySet())
                .flatMap(Collection::stream)
                .filter(known ->
                        known.startsWith(name.substring(0, 1)) && known.endsWith(name.substring(name.length() - 1)))
                .toList();
        if (AggregateCalls.ONLY_IN_FLINK.contains(name)) {
            return new Mistake(
                    span,
                    "there is no aggregate " + name,
                    "the aggregates are "
                            + Words.list(AggregateCalls.NAMES.stream().sorted().toList(), "and")
                            + "; a Java function can compute others from the array of ARRAY_AGG");
        }
        return new Mistake(
                span,
                "there is no function " + name,
                Hints.nearest(name, alike)
                                .map(near -> "did you mean '" + near + "'? Or ")
                                .orElse("") + "make a static Java method callable, with functions: {"
                        + name.toLowerCase(Locale.ROOT) + ": com.acme.Functions#method}");
    }

    private static Expr like(Arguments arguments) {
        Expr text = arguments.as(0, Simple.STRING);
        Expr pattern = arguments.as(1, Simple.STRING);
        if (arguments.count() == 2) {
            return Expr.Call.strict(Op.LIKE, Simple.BOOLEAN, text, pattern);
        }
        Expr escape = arguments.as(2, Simple.STRING);
        String character = arguments
                .literalText(2)
                .filter(one -> one.length() == 1 && !"%_".contains(one))
                .orElseThrow(() ->
                        new Mistake(arguments.span(2), "ESCAPE takes one character in quotes, other than _ and %"));
        String quoted = Pattern.quote(character);
        if (arguments
                .literalText(1)
                .orElse("")
                .replaceAll(quoted + "(" + quoted + "|[%_])", "")
                .contains(character)) {
            throw new Mistake(arguments.span(1), "the escape character must be followed by %, _ or itself");
        }
        return Expr.Call.strict(Op.LIKE, Simple.BOOLEAN, text, pattern, escape);
    }

    private static Expr all(Op op, Stream<Expr> tests) {
        Expr[] operands = tests.toArray(Expr[]::new);
        return operands.length == 1 ? operands[0] : Expr.Call.strict(op, Simple.BOOLEAN, operands);
    }

    private static Expr is(Op op, Expr operand) {
        return new Expr.Call(
                op,
                List.of(operand.type() == Simple.NULL ? Coercion.cast(operand, Simple.BOOLEAN) : operand),
                Simple.BOOLEAN,
                false);
    }

    Expr infix(Op op, Syntax left, Syntax right) {
        if (op.isComparison()) {
            return compare(op, left, right);
        }
        if (op == Op.CONCAT) {
            return Expr.Call.strict(op, Simple.STRING, as(Simple.STRING, left, "||"), as(Simple.STRING, right, "||"));
        }
        if (right instanceof Syntax.Interval interval && (op == Op.ADD || op == Op.SUBTRACT)) {
            return shifted(left, interval, op == Op.ADD ? 1 : -1);
        }
        if (left instanceof Syntax.Interval interval && op == Op.ADD) {
            return shifted(right, interval, 1);
        }
        if (type(left).type().isTime() && (op == Op.ADD || op == Op.SUBTRACT)) {
            throw new Mistake(
                    right.span(),
                    "only an INTERVAL can be added to a time, or taken from it",
                    "such as INTERVAL '5' MINUTE; the distance between two times is TIMESTAMPDIFF(SECOND, a, b)");
        }
        if (op == Op.ADD && type(left).type() == Simple.STRING && type(right).type() == Simple.STRING) {
            throw new Mistake(left.span().through(right.span()), "+ takes numbers, not strings", "|| joins strings");
        }
        Expr a = number(left, op.symbol());
        Expr b = number(right, op.symbol());
        if (op == Op.MOD && (a.type().isFloating() || b.type().isFloating())) {
            throw new Mistake(
                    left.span().through(right.span()), "MOD takes exact numbers", "CAST the double to a DECIMAL");
        }
        boolean byZero =
                b instanceof Expr.Literal literal && literal.value() instanceof BigDecimal exact && exact.signum() == 0;
        if (byZero && (op == Op.DIVIDE || op == Op.MOD) && a.type().isExact()) {
            throw new Mistake(right.span(), "this is a division by zero");
        }
        return Arithmetic.binary(op, a, b);
    }

    private Expr shifted(Syntax time, Syntax.Interval interval, int sign) {
        Expr operand = type(time);
        boolean wholeDays =
                interval.months() || interval.amount() % Duration.ofDays(1).toMillis() == 0;
        if (!operand.type().isTime() || (operand.type() == Simple.DATE && !wholeDays)) {
            operand = as(Simple.TIMESTAMP, time, "an interval");
        }
        if (!interval.months() && interval.amount() % Duration.ofSeconds(1).toMillis() != 0) {
            operand = Coercion.withMilliseconds(operand);
        }
        Op op = interval.months() ? Op.PLUS_MONTHS : Op.PLUS_MILLIS;
        return Expr.Call.strict(op, operand.type(), operand, Expr.Literal.of(sign * interval.amount()));
    }

    Expr compare(Op op, Syntax left, Syntax right) {
        Expr a = asTimeLike(type(right), left);
        Expr b = asTimeLike(a, right);
        Type type = Coercion.common(a.type(), b.type());
        Span span = left.span().through(right.span());
        if (type == null || type.isNested()) {
            throw new Mistake(
                    span,
                    "cannot compare " + a.type() + " with " + b.type(),
                    Coercion.canCast(a.type(), b.type()) && type == null ? "convert one of them with CAST" : null);
        }
        if (a.type() == Simple.NULL || b.type() == Simple.NULL) {
            return new Expr.Literal(Simple.BOOLEAN, null);
        }
        if (type instanceof Type.Decimal) {
            return Expr.Call.strict(
                    op,
                    Simple.BOOLEAN,
                    Coercion.cast(a, Coercion.asDecimal(a.type())),
                    Coercion.cast(b, Coercion.asDecimal(b.type())));
        }
        return Expr.Call.strict(op, Simple.BOOLEAN, Coercion.cast(a, type), Coercion.cast(b, type));
    }

    /** A string literal that is compared with a time is one. */
    private Expr asTimeLike(Expr other, Syntax syntax) {
        Expr expr = type(syntax);
        return (other.type().isTime() || other.type() == Simple.TIME)
                        && expr instanceof Expr.Literal literal
                        && literal.value() instanceof String text
                ? Literals.time(text, other.type(), zone(), syntax.span())
                : expr;
    }

    private Expr choice(List<Syntax> args) {
        List<Syntax> results = new ArrayList<>();
        for (int i = 1; i < args.size(); i += 2) {
            results.add(args.get(i));
        }
        results.add(args.get(args.size() - 1));
        List<Expr> values = alike(results, "CASE", Coercion::common);
        List<Expr> operands = new ArrayList<>();
        for (int i = 0; i < values.size() - 1; i++) {
            operands.add(as(Simple.BOOLEAN, args.get(2 * i), "WHEN"));
            operands.add(values.get(i));
        }
        operands.add(values.get(values.size() - 1));
        return new Expr.Call(
                Op.CASE, operands, values.get(0).type(), values.stream().anyMatch(Expr::nullable));
    }

    /** The values, all cast to the one type that holds them. */
    List<Expr> alike(List<Syntax> values, String operator, BiFunction<Type, Type, @Nullable Type> merge) {
        Type type = Simple.NULL;
        for (Syntax value : values) {
            Type both = merge.apply(type, type(value).type());
            if (both == null) {
                throw new Mistake(
                        value.span(),
                        "the values of " + operator + " must be alike, but this is "
                                + type(value).type() + " and an earlier one " + type,
                        "convert one of them with CAST");
            }
            type = both;
        }
        if (type == Simple.NULL) {
            throw new Mistake(values.get(0).span(), "all values of " + operator + " are NULL, so it has no type");
        }
        Type common = type;
        return values.stream().map(value -> Coercion.cast(type(value), common)).toList();
    }

    private Expr access(Syntax container, Syntax part) {
        Expr whole = type(container);
        if (part instanceof Syntax.MemberName member) {
            return member(whole, member.name());
        }
        if (whole.type() instanceof Type.MapOf map) {
            return new Expr.Call(Op.MAP_VALUE, List.of(whole, mapKey(map.key(), part)), map.value(), true);
        }
        if (!(whole.type() instanceof Type.ArrayOf array)) {
            throw new Mistake(container.span(), "[ ] takes an array or a map, not " + whole.type());
        }
        Expr index = as(Simple.INT, part, "an array's index");
        if (index instanceof Expr.Literal literal
                && literal.value() != null
                && literal.exact().signum() <= 0) {
            throw new Mistake(part.span(), "an array's first element is at 1");
        }
        return new Expr.Call(Op.ELEMENT, List.of(whole, index), array.element(), true);
    }

    private Expr mapKey(Type key, Syntax part) {
        Expr given = type(part);
        return given.type().isNumber() && key.isNumber() ? Coercion.cast(given, key) : as(key, part, "this map's key");
    }

    private static Expr member(Expr row, Syntax.Name name) {
        if (!(row.type() instanceof Type.RowOf shape)) {
            throw new Mistake(
                    name.span(),
                    "a value of type " + row.type() + " has no member '" + name.text() + "'",
                    row.type() instanceof Type.MapOf ? "write ['" + name.text() + "']" : null);
        }
        List<String> names = shape.members().stream().map(Type.Member::name).toList();
        int index = names.indexOf(name.text());
        if (index < 0) {
            throw new Mistake(
                    name.span(), "the row has no member '" + name.text() + "'", Hints.choose(name.text(), names));
        }
        return new Expr.Call(
                Op.MEMBER,
                List.of(row, Expr.Literal.of(index)),
                shape.members().get(index).type(),
                true);
    }
}
