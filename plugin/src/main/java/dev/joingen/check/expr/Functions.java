package dev.joingen.check.expr;

import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.spec.Type;
import dev.joingen.spec.Type.Simple;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Types one call of a function. */
final class Functions {
    private static final List<String> NAMES = List.of(
            "ABS",
            "CAST",
            "CHAR_LENGTH",
            "COALESCE",
            "DATE_FORMAT",
            "LOWER",
            "MOD",
            "NULLIF",
            "ROUND",
            "SUBSTRING",
            "TIMESTAMPDIFF",
            "TRIM",
            "UPPER");

    private final Typer typer;
    private final String name;
    private final List<Syntax> args;
    private final Span span;

    Functions(Typer typer, Syntax.Apply call) {
        this.typer = typer;
        this.name = call.operator().replace("()", "");
        this.args = call.args();
        this.span = call.span();
    }

    /** The others are the spec's own, for the hint at an unknown name. */
    Expr type(Set<String> others) {
        return switch (name) {
            case "CAST" -> cast();
            case "COALESCE" -> coalesce();
            case "NULLIF" -> nullIf();
            case "ABS" -> {
                Expr number = typer.number(takes(1, 1).get(0), name);
                yield Expr.Call.strict(Op.ABS, number.type(), number);
            }
            case "MOD" -> typer.infix(Op.MOD, takes(2, 2).get(0), args.get(1));
            case "ROUND" -> {
                Expr number = typer.number(takes(1, 2).get(0), name);
                Expr places = args.size() == 1 ? Expr.Literal.of(0) : arg(1, Simple.INT);
                yield Arithmetic.round(number, places, args.get(args.size() - 1).span());
            }
            case "LOWER", "UPPER" -> ofText(Op.valueOf(name), Simple.STRING);
            case "CHAR_LENGTH", "CHARACTER_LENGTH" -> ofText(Op.CHAR_LENGTH, Simple.INT);
            case "TRIM BOTH" -> trim(Op.TRIM);
            case "TRIM LEADING" -> trim(Op.TRIM_START);
            case "TRIM TRAILING" -> trim(Op.TRIM_END);
            case "SUBSTRING" -> substring();
            case "LIKE" -> like();
            case "TIMESTAMPDIFF" -> distance();
            case "DATE_FORMAT" -> format();
            default ->
                throw new Mistake(
                        span,
                        "there is no function " + name,
                        Hints.choose(
                                name,
                                Stream.concat(NAMES.stream(), others.stream()).toList()));
        };
    }

    private Expr cast() {
        if (args.size() != 2 || !(args.get(1) instanceof Syntax.TypeName target)) {
            throw new Mistake(span, "write CAST(value AS type)");
        }
        Expr value = typer.type(args.get(0));
        if (!Coercion.canCast(value.type(), target.type())) {
            throw new Mistake(span.through(target.span()), "cannot CAST " + value.type() + " to " + target.type());
        }
        return Coercion.cast(value, target.type());
    }

    private Expr coalesce() {
        List<Expr> values = typer.alike(takes(1, Integer.MAX_VALUE), name, Coercion::widest);
        List<Expr> reachable = new ArrayList<>();
        for (Expr value : values) {
            reachable.add(value);
            if (!value.nullable()) {
                break;
            }
        }
        Expr last = reachable.get(reachable.size() - 1);
        return reachable.size() == 1 ? last : new Expr.Call(Op.COALESCE, reachable, last.type(), last.nullable());
    }

    private Expr nullIf() {
        Expr equal = typer.compare(Op.EQUAL, takes(2, 2).get(0), args.get(1));
        Expr value = typer.alike(args.subList(0, 1), name, Coercion::common).get(0);
        return new Expr.Call(Op.CASE, List.of(equal, new Expr.Literal(value.type(), null), value), value.type(), true);
    }

    private Expr ofText(Op op, Type result) {
        takes(1, 1);
        return Expr.Call.strict(op, result, arg(0, Simple.STRING));
    }

    private Expr trim(Op op) {
        return Expr.Call.strict(op, Simple.STRING, arg(0, Simple.STRING), arg(1, Simple.STRING));
    }

    /** A negative length gives NULL. */
    private Expr substring() {
        if (takes(2, 3).size() == 2) {
            return Expr.Call.strict(Op.SUBSTRING, Simple.STRING, arg(0, Simple.STRING), arg(1, Simple.INT));
        }
        List<Expr> operands = List.of(arg(0, Simple.STRING), arg(1, Simple.INT), arg(2, Simple.INT));
        return new Expr.Call(Op.SUBSTRING, operands, Simple.STRING, true);
    }

    private Expr like() {
        Expr text = arg(0, Simple.STRING);
        Expr pattern = arg(1, Simple.STRING);
        if (args.size() == 2) {
            return Expr.Call.strict(Op.LIKE, Simple.BOOLEAN, text, pattern);
        }
        Expr escape = arg(2, Simple.STRING);
        String character = literalText(escape);
        if (character == null || character.length() != 1 || "%_".contains(character)) {
            throw new Mistake(args.get(2).span(), "ESCAPE takes one character in quotes, other than _ and %");
        }
        String written = literalText(pattern);
        String quoted = Pattern.quote(character);
        if (written != null
                && written.replaceAll(quoted + "(" + quoted + "|[%_])", "").contains(character)) {
            throw new Mistake(args.get(1).span(), "the escape character must be followed by %, _ or itself");
        }
        return Expr.Call.strict(Op.LIKE, Simple.BOOLEAN, text, pattern, escape);
    }

    private Expr distance() {
        if (!(takes(3, 3).get(0) instanceof Syntax.Path path) || path.names().size() != 1) {
            throw new Mistake(
                    args.get(0).span(), "TIMESTAMPDIFF takes a unit first", "such as TIMESTAMPDIFF(MINUTE, a, b)");
        }
        Syntax.Interval unit = Literals.unit(path.names().get(0).text(), path.span());
        if (!unit.months() && unit.amount() == 1) {
            throw new Mistake(path.span(), "the smallest unit of TIMESTAMPDIFF is SECOND");
        }
        return Expr.Call.strict(
                unit.months() ? Op.MONTHS_BETWEEN : Op.UNITS_BETWEEN,
                Simple.INT,
                arg(1, Simple.TIMESTAMP),
                arg(2, Simple.TIMESTAMP),
                Expr.Literal.of(unit.amount()));
    }

    private Expr format() {
        takes(2, 2);
        Expr pattern = arg(1, Simple.STRING);
        String written = literalText(pattern);
        if (written != null) {
            try {
                String unused = DateTimeFormatter.ofPattern(written).format(LocalDateTime.MIN.withYear(2000));
            } catch (IllegalArgumentException | DateTimeException e) {
                throw new Mistake(
                        args.get(1).span(),
                        "this is not a pattern of a date and a time: " + e.getMessage(),
                        "such as 'yyyy-MM-dd HH:mm'");
            }
        }
        return Expr.Call.strict(Op.DATE_FORMAT, Simple.STRING, arg(0, Simple.TIMESTAMP), pattern);
    }

    private static @Nullable String literalText(Expr expr) {
        return expr instanceof Expr.Literal literal && literal.value() instanceof String text ? text : null;
    }

    private Expr arg(int index, Type type) {
        return typer.as(type, args.get(index), name.replaceFirst(" .*", ""));
    }

    private List<Syntax> takes(int least, int most) {
        if (args.size() < least || args.size() > most) {
            String count =
                    least == most ? "" + least : most == Integer.MAX_VALUE ? least + " or more" : least + " or " + most;
            throw new Mistake(
                    span, name + " takes " + count + (most == 1 ? " value" : " values") + ", not " + args.size());
        }
        return args;
    }
}
