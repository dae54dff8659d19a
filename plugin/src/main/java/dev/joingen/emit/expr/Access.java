package dev.joingen.emit.expr;

import com.palantir.javapoet.CodeBlock;
import dev.joingen.model.Expr;
import dev.joingen.plan.RecordPlan;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How generated code reads a field or a window's bound.
 *
 * @param holder a variable that must not be null for the value to be read, or null if there is none
 * @param boxed whether the code's type is a class
 * @param maybeNull whether the code itself can give null
 */
public record Access(@Nullable String holder, CodeBlock code, boolean boxed, boolean maybeNull) {

    /** A field of the variable {@code row}. */
    public static Access inRow(RecordPlan row, Expr leaf) {
        RecordPlan.Component component =
                row.find(((Expr.Ref) leaf).field().name()).orElseThrow();
        return new Access(
                null, CodeBlock.of("row.$L()", component.javaName()), !component.isPrimitive(), component.nullable());
    }

    /** Of a method that has the parameters {@code windowStart} and {@code windowEnd}. */
    public static Access of(Expr.WindowBound bound) {
        return new Access(
                null,
                CodeBlock.of("$T.ofEpochMilli($L)", Instant.class, bound.end() ? "windowEnd" : "windowStart"),
                true,
                false);
    }
}
