package dev.joingen.plan;

import dev.joingen.relation.Input;

/** An input that a block reads, or more than one step. It is filtered once, and its late rows are set aside once, ahead of them all. */
public record SharedInput(StepName step, Input input, SidePlan.Role role, String variable, RecordPlan row)
        implements InputPlan {
    @Override
    public String constant() {
        return "INPUT";
    }
}
