package dev.joingen.emit.strategy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.joingen.emit.JavaTypes;
import dev.joingen.emit.Snippets;
import dev.joingen.plan.StepPlan;
import dev.joingen.spec.Bound;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Pieces of code that the strategies on stock operators share. */
record Stock(JavaTypes types, StepPlan step) {
    /** Declares {@code gated}. */
    CodeBlock gate(boolean counted) {
        return gate(CodeBlock.of("$L", step.left().variable()), counted);
    }

    CodeBlock gate(CodeBlock left, boolean counted) {
        ClassName gated = types.support("join.Gated");
        List<CodeBlock> arguments = List.of(
                CodeBlock.of(
                        "$L, $L, $L, options", definition(), left, step.right().variable()),
                new Parts(types, step).timing(),
                CodeBlock.of("$T.Counts.$L", gated, counted ? "ALL" : "NONE"));
        return CodeBlock.of("var gated = new $T<>($L);\n", gated, Snippets.arguments(arguments));
    }

    CodeBlock definition() {
        return new Parts(types, step).definition();
    }

    TypeName pairs() {
        return JavaTypes.of(
                JavaTypes.DATA_STREAM,
                JavaTypes.of(
                        types.support("stock.Pair"),
                        types.key(step),
                        types.kept(step, step.left()),
                        types.kept(step, step.right())));
    }

    TypeName results() {
        return JavaTypes.of(JavaTypes.DATA_STREAM, types.record(step.result()));
    }

    /** Flink's own assigner, where it has one. */
    CodeBlock assigner() {
        if (step.link().sharesWindow() && !step.link().joinsPrevious()) {
            return CodeBlock.of(
                    "/* The rows of each shared window are all at its last millisecond. */ $L",
                    of("TumblingEventTimeWindows", Duration.ofMillis(1)));
        }
        if (step.bound() instanceof Bound.Session session) {
            return CodeBlock.of(
                    "$T.withGap($L)", assigner("EventTimeSessionWindows"), Snippets.duration(session.gap()));
        }
        if (step.bound() instanceof Bound.Sliding sliding) {
            return of("SlidingEventTimeWindows", sliding.size(), sliding.slide(), sliding.offset());
        }
        if (step.bound() instanceof Bound.Tumbling tumbling && tumbling.zone() == null) {
            return of("TumblingEventTimeWindows", tumbling.size(), tumbling.offset());
        }
        return CodeBlock.of("new $T($L)", types.support("stock.FixedWindows"), WindowCode.windows(types, step.bound()));
    }

    /** The last length is an offset, which can be left out if it is 0. */
    private static CodeBlock of(String assigner, Duration... lengths) {
        CodeBlock arguments = Stream.of(lengths)
                .filter(length -> !length.isZero())
                .map(Snippets::duration)
                .collect(CodeBlock.joining(", "));
        return CodeBlock.of("$T.of($L)", assigner(assigner), arguments);
    }

    private static ClassName assigner(String name) {
        return JavaTypes.flink("streaming.api.windowing.assigners", name);
    }
}
