package dev.joingen.plan;

import dev.joingen.relation.Input;

/** An input or a view, with the generated constant that describes it to sources and operators. */
public sealed interface InputPlan permits SidePlan, SharedInput {
    Input input();

    SidePlan.Role role();

    /** Its name in Java. */
    String variable();

    /** The record in which its rows arrive. */
    RecordPlan row();

    /** The class that has the constant, and the prefix of its operators' names. */
    StepName step();

    String constant();
}
