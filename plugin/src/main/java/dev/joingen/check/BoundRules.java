package dev.joingen.check;

import dev.joingen.check.expr.Field;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Span;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Type;
import java.util.List;
import java.util.stream.Stream;

/** What each bound asks of a step's type, its inputs and the steps before it. */
final class BoundRules {
    private final Inputs inputs;
    private final Diagnostics diagnostics;

    BoundRules(Inputs inputs, Diagnostics diagnostics) {
        this.inputs = inputs;
        this.diagnostics = diagnostics;
    }

    void check(Step step, Span span, List<Step> before) {
        Bound bound = step.bound();
        if (!before.isEmpty()) {
            diagnostics.notBuilt(step.span(), "a chain of joins");
        }
        if (!(bound instanceof Bound.Window || bound instanceof Bound.Interval)) {
            diagnostics.notBuilt(span, "the bound " + bound.key());
            return;
        }
        if (bound instanceof Bound.Interval interval && interval.of() != null && before.isEmpty()) {
            diagnostics.error(
                    interval.of().span(),
                    "of is for a later step of a chain",
                    "here the interval is measured from left");
        }
        Stream.concat(step.left().stream(), Stream.of(step.right()))
                .filter(inputs::isSound)
                .forEach(input -> {
                    requireTime(input, bound);
                    if (input.isChanging()) {
                        diagnostics.error(
                                input.span(),
                                input.name() + " is a changing input, which " + article(bound) + " join cannot take",
                                "use an unbounded join, or have it on the right of a temporal one");
                    }
                });
    }

    private void requireTime(Input input, Bound bound) {
        if (input.time() == null) {
            String field = input.fields().stream()
                    .filter(one -> one.type() == Type.Simple.TIMESTAMP)
                    .map(Field::name)
                    .findFirst()
                    .orElse("a timestamp field");
            diagnostics.error(
                    input.span(),
                    input.name() + " needs a time for " + article(bound) + " join",
                    "such as time: {field: " + field + ", delay: 5s}");
        }
    }

    private static String article(Bound bound) {
        return (bound instanceof Bound.Interval || bound instanceof Bound.Unbounded ? "an " : "a ") + bound.key();
    }
}
