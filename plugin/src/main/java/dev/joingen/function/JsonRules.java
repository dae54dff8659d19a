package dev.joingen.function;

import dev.joingen.diagnostic.Mistake;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Expr;
import dev.joingen.model.Op;
import dev.joingen.model.Routine;
import dev.joingen.model.Type;
import dev.joingen.model.Type.Simple;
import dev.joingen.support.expr.json.JsonTexts;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Types the functions that make JSON. Each value becomes JSON text first, so that one such call can stand in another. */
public final class JsonRules {
    private static final String OBJECT = "JSON_OBJECT";
    private static final String ARRAY = "JSON_ARRAY";
    private static final Expr NULL = new Expr.Literal(Simple.STRING, null);

    private JsonRules() {}

    static Expr object(Arguments arguments) {
        int count = values(arguments);
        List<Expr> parts = new ArrayList<>();
        for (int i = 0; i < count; i += 2) {
            if (i + 1 == count || arguments.literalText(i).isEmpty()) {
                throw new Mistake(
                        arguments.span(i),
                        "JSON_OBJECT takes keys in quotes, each with a value",
                        "such as JSON_OBJECT('id' VALUE id, 'name' VALUE name)");
            }
            parts.add(arguments.value(i));
            parts.add(asJson(arguments.value(i + 1), arguments.span(i + 1)));
        }
        return call(OBJECT, "object", listOf(parts), !onNull(arguments).equals("ABSENT ON NULL"));
    }

    static Expr array(Arguments arguments) {
        return arrayOf(
                listOf(IntStream.range(0, values(arguments))
                        .mapToObj(i -> asJson(arguments.value(i), arguments.span(i)))
                        .toList()),
                onNull(arguments).equals("NULL ON NULL"));
    }

    /** The elements are JSON already. */
    public static Expr arrayOf(Expr elements, boolean keepsNulls) {
        return call(ARRAY, "array", elements, keepsNulls);
    }

    /** The value as JSON text, or NULL. */
    public static Expr asJson(Expr value, Span span) {
        if (value instanceof Expr.Invocation call
                && Set.of(OBJECT, ARRAY).contains(call.routine().id())) {
            return value;
        }
        if (value instanceof Expr.Literal && value.nullable()) {
            return NULL;
        }
        if (value.type() instanceof Type.RowOf row) {
            List<Expr> parts = new ArrayList<>();
            for (int i = 0; i < row.members().size(); i++) {
                parts.add(Expr.Literal.of(row.members().get(i).name()));
                parts.add(asJson(
                        new Expr.Call(
                                Op.MEMBER,
                                List.of(value, Expr.Literal.of(i)),
                                row.members().get(i).type(),
                                true),
                        span));
            }
            Expr isNull = new Expr.Call(Op.IS_NULL, List.of(value), Simple.BOOLEAN, false);
            return new Expr.Call(
                    Op.CASE, List.of(isNull, NULL, call(OBJECT, "object", listOf(parts), true)), Simple.STRING, true);
        }
        if (hasRow(value.type())) {
            throw new Mistake(
                    span,
                    "a value of " + value.type() + " cannot be made JSON",
                    "unnest it, and collect its rows with JSON_ARRAYAGG");
        }
        return Signature.of(Simple.STRING, JsonTexts.class, "of").call("JSON", ZoneOffset.UTC, value);
    }

    private static boolean hasRow(Type type) {
        return type.match(
                simple -> false,
                decimal -> false,
                array -> hasRow(array.element()),
                map -> hasRow(map.value()),
                row -> true);
    }

    private static int values(Arguments arguments) {
        return arguments.count() - (onNull(arguments).isEmpty() ? 0 : 1);
    }

    private static String onNull(Arguments arguments) {
        return arguments.count() == 0
                ? ""
                : arguments
                        .word(arguments.count() - 1)
                        .filter(word -> word.endsWith(" ON NULL"))
                        .orElse("");
    }

    private static Expr listOf(List<Expr> texts) {
        return texts.isEmpty() ? new Expr.Literal(new Type.ArrayOf(Simple.STRING), null) : PartRules.arrayOf(texts);
    }

    private static Expr call(String id, String method, Expr parts, boolean keepsNulls) {
        return Signature.of(Simple.STRING, JsonTexts.class, method)
                .with(Routine.Trait.TAKES_NULL)
                .call(id, ZoneOffset.UTC, parts, new Expr.Literal(Simple.BOOLEAN, keepsNulls));
    }
}
