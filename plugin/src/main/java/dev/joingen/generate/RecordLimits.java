package dev.joingen.generate;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.RecordPlan;
import java.util.stream.Stream;

/** Reports the records of a plan that a JVM class cannot hold. */
record RecordLimits(Diagnostics diagnostics) {
    /** It keeps each generated method within the JVM's limit. */
    private static final int MOST_FIELDS = 600;

    void check(Plan plan) {
        Stream.concat(plan.records().stream(), plan.steps().stream().map(JoinNode::key))
                .filter(record -> record.components().size() > MOST_FIELDS)
                .forEach(record -> diagnostics.error(
                        record.span(),
                        "the limit is " + MOST_FIELDS + " fields, and " + record.name() + " would need "
                                + record.components().size(),
                        "list only the fields that the join uses"));
        plan.inputs().stream()
                .filter(side -> side.row().isWide()
                        && side.input().given().size() < side.input().fields().size())
                .forEach(side -> diagnostics.error(
                        side.input().span(),
                        "with computed fields or processing time, an input can have " + RecordPlan.MOST_SLOTS
                                + " fields",
                        "list only the fields that the join uses; a long or a double that is not null counts twice"));
    }
}
