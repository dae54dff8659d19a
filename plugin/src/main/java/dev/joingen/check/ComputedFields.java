package dev.joingen.check;

import static java.util.Objects.requireNonNull;

import dev.joingen.check.expr.Formulas;
import dev.joingen.check.expr.Scope;
import dev.joingen.check.expr.Session;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Span;
import dev.joingen.function.Zoning;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Names;
import dev.joingen.model.Type;
import dev.joingen.spec.Spec;
import dev.joingen.spec.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Adds an input's computed fields to the others. Each can use those, and the computed ones before it. */
final class ComputedFields {
    private static final int MOST_PARTS = 4_000;

    private final Map<Field, Formula> formulas = new LinkedHashMap<>();
    private final Session session;
    private final Diagnostics diagnostics;

    ComputedFields(Session session, Diagnostics diagnostics) {
        this.session = session;
        this.diagnostics = diagnostics;
    }

    /** Each in terms of fields that are not computed. */
    Map<Field, Formula> of(String input) {
        Map<Field, Formula> own = new LinkedHashMap<>(formulas);
        own.keySet().removeIf(field -> !field.input().equals(input));
        return own;
    }

    /** The hidden field that has the instant of a datetime, in that field's zone or else in the spec's. */
    Field addInstantOf(Field dateTime, List<Field> others, Span span) {
        Type type = Type.Simple.timestamp(Math.max(3, dateTime.type().digitsOfSeconds()));
        Field field = new Field(
                dateTime.input(),
                new Names(others.stream().map(Field::name).toArray(String[]::new))
                        .distinct(dateTime.name() + "_instant"),
                type,
                true,
                null,
                null,
                Field.Metadata.INSTANT,
                "The row's event time.");
        Expr value = formulas.containsKey(dateTime)
                ? formulas.get(dateTime).expr()
                : new Expr.Ref(dateTime, dateTime.nullable());
        Zoning zoning = new Zoning(Objects.requireNonNullElse(dateTime.zone(), session.zone()));
        formulas.put(
                field,
                new Formula(zoning.applyToTop(Coercion.cast(value, type)), "the instant of " + dateTime.name(), span));
        return field;
    }

    /** The field, or null if it has an error, which is then reported. */
    @Nullable
    Field add(Spec.Field written, Scope.Table known) {
        Value.Text text = requireNonNull(written.expr());
        Formula formula = new Formulas(diagnostics).value(text, new Scope(List.of(known), Scope.Window.NONE, session));
        if (formula == null) {
            return null;
        }
        Type type = Objects.requireNonNullElse(written.type(), formula.type());
        Expr expr = formula.expr()
                .replacing(leaf -> leaf instanceof Expr.Ref ref && formulas.containsKey(ref.field())
                        ? formulas.get(ref.field()).expr()
                        : leaf);
        if (type == Type.Simple.NULL) {
            diagnostics.error(text.span(), "NULL alone has no type", "add type to the field");
        } else if (!Coercion.canCast(expr.type(), type)) {
            diagnostics.error(text.span(), "this is " + expr.type() + ", which cannot be cast to " + type);
        } else if (expr.parts().limit(MOST_PARTS + 1).count() > MOST_PARTS) {
            diagnostics.error(
                    text.span(),
                    "with the computed fields that it uses, the expression has more than the limit of " + MOST_PARTS
                            + " parts");
        } else {
            Field field = new Field(
                    known.name(),
                    written.name().text(),
                    type,
                    true,
                    null,
                    null,
                    Field.Metadata.COMPUTED,
                    written.description().isEmpty() ? formula.text() : written.description());
            formulas.put(
                    field,
                    formula.with(
                            type.equals(expr.type())
                                    ? expr
                                    : new Zoning(session.zone()).applyToTop(Coercion.cast(expr, type))));
            return field;
        }
        return null;
    }
}
