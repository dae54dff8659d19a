package dev.joingen.check;

import static java.util.Objects.requireNonNull;

import dev.joingen.check.expr.Formulas;
import dev.joingen.check.expr.Scope;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Coercion;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.KeyMode;
import dev.joingen.model.Op;
import dev.joingen.model.Type;
import dev.joingen.relation.Join;
import dev.joingen.spec.Spec;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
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

    List<Join.Key> check(Spec.Step step, Scope leftScope, Scope rightScope, List<Field> rightPrimaryKey) {
        if (step.keyMode() == KeyMode.NONE) {
            Formula constant = new Formula(Expr.Literal.of(0), "0", step.span());
            return List.of(new Join.Key(constant, constant));
        }
        List<Join.Key> keys = new ArrayList<>();
        for (Spec.Key key : step.keys()) {
            Formula left = formulas.value(key.left(), leftScope);
            Formula right = formulas.value(key.right(), rightScope);
            Join.Key checked = left == null || right == null ? null : diagnostics.attempt(() -> pair(left, right));
            if (checked == null) {
                continue;
            }
            if (step.keyMode() == KeyMode.NULLS_MATCH && canBothBeNull(checked, rightPrimaryKey)) {
                keys.add(new Join.Key(isNull(checked.left()), isNull(checked.right())));
                keys.add(new Join.Key(orBlank(checked.left()), orBlank(checked.right())));
            } else {
                keys.add(checked);
            }
        }
        return keys;
    }

    /** A row whose primary key is NULL is rejected. */
    private static boolean canBothBeNull(Join.Key key, List<Field> rightPrimaryKey) {
        return key.left().expr().nullable()
                && key.right().expr().nullable()
                && Join.plainField(key.right())
                        .filter(rightPrimaryKey::contains)
                        .isEmpty();
    }

    private static Formula isNull(Formula key) {
        return key.with(new Expr.Call(Op.IS_NULL, List.of(key.expr()), Type.Simple.BOOLEAN, false));
    }

    private static Formula orBlank(Formula key) {
        return key.with(new Expr.Call(Op.COALESCE, List.of(key.expr(), blank(key.type())), key.type(), false));
    }

    /** Savepoints have these values in their keys. */
    private static Expr blank(Type type) {
        if (type instanceof Type.Decimal decimal) {
            return new Expr.Literal(type, BigDecimal.valueOf(0, decimal.scale()));
        }
        return switch ((Type.Simple) type) {
            case SHORT, INT, LONG -> new Expr.Literal(type, BigDecimal.ZERO);
            case STRING -> Expr.Literal.of("");
            case BYTES -> Expr.Call.strict(Op.CAST, type, Expr.Literal.of(""));
            case BOOLEAN -> new Expr.Literal(type, false);
            case DATE -> new Expr.Literal(type, LocalDate.EPOCH);
            case TIME -> new Expr.Literal(type, LocalTime.MIDNIGHT);
            case FLOAT, DOUBLE, NULL -> throw new IllegalArgumentException("no key is " + type);
            default -> new Expr.Literal(type, type.isTimestamp() ? Instant.EPOCH : LocalDate.EPOCH.atStartOfDay());
        };
    }

    private static Join.Key pair(Formula left, Formula right) {
        requireKeyType(left);
        requireKeyType(right);
        if (left.type().equals(right.type())) {
            return new Join.Key(left, right);
        }
        boolean timestamps = left.type().differsOnlyInDigits(right.type());
        if (!timestamps && (!left.type().isExact() || !right.type().isExact())) {
            throw new Mistake(
                    left.span().through(right.span()),
                    "the keys cannot be equal: " + left.text() + " is " + left.type() + " and " + right.text() + " is "
                            + right.type(),
                    "convert one, such as CAST(" + right.text() + " AS "
                            + left.type().toString().toUpperCase(Locale.ROOT) + ")");
        }
        Type type = timestamps
                ? requireNonNull(Coercion.common(left.type(), right.type()))
                : Coercion.exactKey(left.type(), right.type());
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
