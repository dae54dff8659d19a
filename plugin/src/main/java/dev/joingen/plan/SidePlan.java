package dev.joingen.plan;

import dev.joingen.check.Input;
import dev.joingen.check.expr.Field;
import dev.joingen.check.expr.Formula;
import java.util.List;
import java.util.Map;

/**
 * How one input enters a step.
 *
 * @param variable the input's name in Java
 * @param row the record in which its rows arrive
 * @param kept the fields that the step carries and stores, besides the time
 * @param timed whether the kept rows have the time
 * @param inKey the fields that are read from the key instead, each with the index of its part
 */
public record SidePlan(
        Input input,
        String variable,
        RecordPlan row,
        List<Formula> keys,
        RecordPlan kept,
        Map<Field, Integer> inKey,
        boolean timed) {}
