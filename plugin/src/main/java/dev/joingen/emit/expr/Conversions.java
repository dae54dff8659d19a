package dev.joingen.emit.expr;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.joingen.emit.java.JavaTypes;
import dev.joingen.emit.java.Snippets;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.JavaNames;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import dev.joingen.template.Template;
import java.math.BigDecimal;

/** Compiles literals and casts. */
final class Conversions {
    private final JavaTypes types;

    Conversions(JavaTypes types) {
        this.types = types;
    }

    static Java literal(Expr.Literal literal) {
        Object value = requireNonNull(literal.value());
        if (literal.type() instanceof Type.Decimal) {
            return Java.primary("new $T($S)", BigDecimal.class, literal.exact().toPlainString());
        }
        if (literal.type().isNumber()) {
            String text = value + (literal.type() == Simple.LONG ? "L" : "");
            return new Java(CodeBlock.of("$L", text), text.startsWith("-") ? Java.UNARY : Java.PRIMARY);
        }
        if (value instanceof String text) {
            return new Java(Snippets.string(text), Java.PRIMARY);
        }
        return value instanceof Boolean
                ? Java.primary("$L", value)
                : Java.primary("$T.parse($S)", value.getClass(), value.toString());
    }

    Guarded cast(Guarded value, Type from, Type to) {
        Java java = value.java();
        if (from.isDateTime()) {
            return cast(
                    Guarded.sure(Java.call(types.support(Template.DATE_TIMES), "asUtc", java)),
                    Simple.timestamp(from.digitsOfSeconds()),
                    to);
        }
        if (to.isDateTime()) {
            return Guarded.sure(Java.call(
                    types.support(Template.DATE_TIMES),
                    "ofUtc",
                    cast(value, from, Simple.timestamp(to.digitsOfSeconds())).java()));
        }
        if (from == Simple.STRING) {
            return Guarded.sure(fromText(java, to));
        }
        if (to == Simple.STRING) {
            return Guarded.sure(toText(java, from));
        }
        if (from.isTimestamp() && to.isTimestamp()) {
            return Guarded.sure(
                    to.digitsOfSeconds() >= from.digitsOfSeconds()
                            ? java
                            : fine("cut", java, number(to.digitsOfSeconds())));
        }
        if (to == Simple.TIME) {
            return Guarded.sure(fine("timeOf", java));
        }
        if (to.isTime()) {
            return Guarded.sure(
                    Java.call(types.support(Template.TIMES), to == Simple.DATE ? "dateOf" : "startOf", java));
        }
        if (to == Simple.BOOLEAN) {
            return Guarded.sure(java.infix("!=", Java.EQUALITY, Java.primary("0")));
        }
        if (from == Simple.BOOLEAN) {
            Guarded bit = Guarded.sure(java.then(Java.primary("1"), Java.primary("0")));
            if (to instanceof Type.Decimal decimal) {
                return fit(Java.call(BigDecimal.class, "valueOf", bit.java()), decimal);
            }
            return to == Simple.INT ? bit : cast(bit, Simple.INT, to);
        }
        return to instanceof Type.Decimal decimal
                ? toDecimal(java, from, decimal)
                : Guarded.sure(toPrimitive(value, from, to));
    }

    /** Rounded to the type's scale, or NULL if it has too many digits. */
    Guarded fit(Java value, Type.Decimal type) {
        return Guarded.orNull(Java.call(
                types.support(Template.DECIMALS), "fit", value, number(type.precision()), number(type.scale())));
    }

    private Guarded toDecimal(Java value, Type from, Type.Decimal to) {
        Java decimal = from instanceof Type.Decimal ? value : Java.call(BigDecimal.class, "valueOf", value);
        if (!from.isExact() || !Coercion.holds(to, from)) {
            return fit(decimal, to);
        }
        return Guarded.sure(
                Coercion.asDecimal(from).scale() == to.scale()
                        ? decimal
                        : decimal.call("setScale", number(to.scale())));
    }

    private Java toPrimitive(Guarded value, Type from, Type to) {
        TypeName primitive = types.java(to, false);
        if (from instanceof Type.Decimal decimal && to.isFloating()) {
            Java wide =
                    Java.call(types.support(Template.DECIMALS), "toDouble", value.java(), number(decimal.precision()));
            return to == Simple.FLOAT ? wide.prefixed("(float) ") : wide;
        }
        return value.boxed() || from instanceof Type.Decimal
                ? value.java().call(primitive + "Value")
                : value.java().prefixed("(" + primitive + ") ");
    }

    private Java fromText(Java text, Type to) {
        if (to instanceof Type.Decimal decimal) {
            return Java.call(
                    types.support(Template.CASTS),
                    "toDecimal",
                    text,
                    number(decimal.precision()),
                    number(decimal.scale()));
        }
        if (to == Simple.TIME || to.digitsOfSeconds() != 3) {
            return to == Simple.TIME ? fine("toTime", text) : fine("toTimestamp", text, number(to.digitsOfSeconds()));
        }
        return to == Simple.BYTES
                ? Java.call(types.support(Template.BYTES), "ofUtf8", text)
                : Java.call(types.support(Template.CASTS), "to" + JavaNames.upperCamel(to.toString()), text);
    }

    private Java toText(Java value, Type from) {
        if (!(from instanceof Simple simple)) {
            return value.call("toPlainString");
        }
        return switch (simple) {
            case BOOLEAN -> value.then(Java.primary("$S", "TRUE"), Java.primary("$S", "FALSE"));
            case TIMESTAMP -> Java.call(types.support(Template.CASTS), "toText", value);

            case TIME -> fine("toText", value);
            case BYTES -> value.call("toUtf8");
            default ->
                from.isTimestamp()
                        ? fine("toText", value, number(from.digitsOfSeconds()))
                        : Java.call(String.class, "valueOf", value);
        };
    }

    private Java fine(String method, Java... arguments) {
        return Java.call(types.support(Template.FINE_TIMES), method, arguments);
    }

    private static Java number(int number) {
        return Java.primary("$L", number);
    }
}
