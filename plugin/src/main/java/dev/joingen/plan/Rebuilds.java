package dev.joingen.plan;

import dev.joingen.relation.Output;
import java.util.Optional;

/** Whether a higher {@code revision} can rebuild a job's results. */
public final class Rebuilds {
    private Rebuilds() {}

    /** Why it cannot. */
    public static Optional<String> obstacle(Plan plan) {
        if (!plan.spec().hasJob()) {
            return Optional.of("the spec has no job, since an input has no source");
        }
        for (OutputNode node : plan.outputs()) {
            Output output = node.output();
            String name = ("the output " + output.name()).strip();
            if (!output.changes()) {
                return Optional.of(name + " only appends, so no record is kept of what its sink holds");
            }
            if (!output.upserts()) {
                return Optional.of(name + " is not written as upserts");
            }
            if (!new LoadSignals(plan).coverAllInputsOf(node)) {
                return Optional.of(
                        "the job cannot tell when " + name
                                + " has caught up, since it depends on event time, on a strategy other than native, on a connector or on a watched folder");
            }
        }
        return Optional.empty();
    }
}
