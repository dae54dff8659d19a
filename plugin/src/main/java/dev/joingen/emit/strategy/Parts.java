package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.joingen.emit.Endpoints;
import dev.joingen.emit.JavaTypes;
import dev.joingen.emit.Snippets;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Bound;
import java.time.Duration;
import java.util.List;

/** Pieces of wiring that the strategies share. */
public record Parts(JavaTypes types, StepPlan step) {
    public CodeBlock definition() {
        return CodeBlock.of("$T.STEP", types.generated(step.className()));
    }

    public CodeBlock timing() {
        ClassName timing = types.support("join.Timing");
        if (step.bound() instanceof Bound.Session session) {
            return CodeBlock.of("$T.sessions($L)", timing, Snippets.duration(session.gap()));
        }
        if (!(step.bound() instanceof Bound.Window)) {
            return CodeBlock.of("$T.instants()", timing);
        }
        CodeBlock windows = WindowCode.windows(types, step.bound());
        return step.link().sharesWindow() ? CodeBlock.of("$T.shared($L)", timing, windows) : windows;
    }

    /** The first arguments for an unbounded step. */
    List<CodeBlock> changingSides() {
        return List.of(
                definition(),
                changes(step.left(), step.link().takesChanges()),
                keep(step.left()),
                changes(step.right(), step.right().input().isChanging()),
                keep(step.right()),
                CodeBlock.of("options"));
    }

    /** The first arguments for a temporal step. */
    CodeBlock versions() {
        return CodeBlock.of(
                "$L, $L, $L, options",
                definition(),
                step.left().variable(),
                changes(step.right(), step.right().input().isChanging()));
    }

    public CodeBlock maxAge() {
        Duration age = ((Bound.Temporal) step.bound()).maxAge();
        return age == null ? CodeBlock.of("/* maxAge= */ null") : Snippets.duration(age);
    }

    /** A whole lookup on the class, whose constructor may take one more argument. */
    CodeBlock lookup(ClassName join, Bound.Lookup lookup, Object more) {
        return CodeBlock.builder()
                .addStatement(
                        "$1T lookup = new $1T()$2L",
                        types.support("lookup.LookupOptions"),
                        Endpoints.calls(lookup.options()))
                .addStatement(
                        "return new $T<>($L, $L, lookup, options$L)$Z.$L($L)",
                        join,
                        definition(),
                        step.right().variable(),
                        more,
                        step.link().takesChanges() ? "changes" : "rows",
                        step.left().variable())
                .build();
    }

    private CodeBlock changes(SidePlan side, boolean already) {
        return already
                ? CodeBlock.of("$L", side.variable())
                : CodeBlock.of("$T.inserts($L)", types.support("Change"), side.variable());
    }

    private CodeBlock keep(SidePlan side) {
        ClassName keep = types.support("changing.Keep");
        Duration ttl = side.keep().ttl();
        return ttl == null
                ? CodeBlock.of("$1T.forever($1T.Layout.$2L)", keep, side.keep().layout())
                : CodeBlock.of("new $1T($1T.Layout.$2L, $3L)", keep, side.keep().layout(), Snippets.duration(ttl));
    }
}
