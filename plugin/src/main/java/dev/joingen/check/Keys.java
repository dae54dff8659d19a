package dev.joingen.check;

import dev.joingen.check.expr.Formulas;
import dev.joingen.check.expr.Scope;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Coercion;
import dev.joingen.model.Formula;
import dev.joingen.model.Type;
import dev.joingen.relation.Join;
import dev.joingen.spec.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Checks a step's keys, and brings each pair to one type. */
final class Keys {
    private final Formulas formulas;
    private final Diagnostics diagnostics;

    Keys(Formulas formulas, Diagnostics diagnostics) {
        this.formulas = formulas;
        this.diagnostics = diagnostics;
    }

    List<Join.Key> check(List<Spec.Key> written, Scope leftScope, Scope rightScope) {
        List<Join.Key> keys = new ArrayList<>();
        for (Spec.Key key : written) {
            Formula left = formulas.value(key.left(), leftScope);
            Formula right = formulas.value(key.right(), rightScope);
            Join.Key checked = left == null || right == null ? null : diagnostics.attempt(() -> pair(left, right));
            if (checked != null) {
                keys.add(checked);
            }
        }
        return keys;
    }

    private static Join.Key pair(Formula left, Formula right) {
        requireKeyType(left);
        requireKeyType(right);
        if (left.type().equals(right.type())) {
            return new Join.Key(left, right);
        }
        if (!left.type().isExact() || !right.type().isExact()) {
            throw new Mistake(
                    left.span().through(right.span()),
                    "the keys cannot be equal: " + left.text() + " is " + left.type() + " and " + right.text() + " is "
                            + right.type(),
                    "convert one, such as CAST(" + right.text() + " AS "
                            + left.type().toString().toUpperCase(Locale.ROOT) + ")");
        }
        Type type = Coercion.exactKey(left.type(), right.type());
        return new Join.Key(left.with(Coercion.cast(left.expr(), type)), right.with(Coercion.cast(right.expr(), type)));
    }

    private static void requireKeyType(Formula key) {
        if (key.type().isFloating()) {
            throw new Mistake(
                    key.span(),
                    "the key " + key.text() + " is " + key.type()
                            + ", and numbers that look equal may differ in their last bit",
                    "make it exact, such as CAST(" + key.text() + " AS DECIMAL(18,2))");
        }
        if (key.type().isNested() || key.type() == Type.Simple.NULL) {
            throw new Mistake(
                    key.span(), "a key cannot be " + key.type(), key.type().isNested() ? "join on its parts" : null);
        }
    }
}
