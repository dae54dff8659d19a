package dev.joingen.check;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.model.Bound;
import dev.joingen.model.Endpoint;
import dev.joingen.model.Strategy;
import dev.joingen.relation.Input;
import dev.joingen.relation.Join;
import dev.joingen.relation.Usage;

/** The rules that depend on all who read an input or a join. */
record UsageRules(Diagnostics diagnostics, Usage usage) {
    void check() {
        usage.inputs().forEach(this::check);
        usage.steps().stream()
                .filter(step -> usage.timeNeed(step) == Usage.TimeNeed.ROWS)
                .forEach(this::checkKeepsTime);
    }

    private void check(Input input) {
        if (usage.isTableAndStream(input)) {
            diagnostics.error(
                    input.span(),
                    input.name() + " is a lookup's table, and is also read as a stream",
                    "declare a second input with the same source");
        } else if (!usage.isTable(input)
                && input.source() != null
                && input.source().kind() == Endpoint.Kind.CLASS) {
            diagnostics.error(
                    input.source().span(),
                    "a " + input.source().kind() + " source is a table to look rows up in",
                    "have it on the right of a lookup");
        } else if (input.dedupe() != null && usage.isMatched(input) && !usage.entersOneStep(input)) {
            diagnostics.error(
                    input.span(),
                    "the ties of match go by arrival, which dedupe keeps only for a step that reads " + input.name()
                            + " directly and alone",
                    "declare a second input with the same source for that step");
        }
    }

    private void checkKeepsTime(Join step) {
        if (step.bound() instanceof Bound.Session && step.strategy() != Strategy.NATIVE) {
            diagnostics.error(
                    step.span(),
                    "on the strategy " + step.strategy()
                            + ", rows of this step would be late for the windows or the join after it",
                    "these can run it: native");
        }
        if (step.goesByLaterInput() && step.left().traits().spread() == null) {
            diagnostics.error(
                    step.span(),
                    "the rows of a session can be any time apart, so nothing that needs time can follow a step with of");
        }
    }
}
