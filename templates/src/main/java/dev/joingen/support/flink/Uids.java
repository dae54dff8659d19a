package dev.joingen.support.flink;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.streaming.api.transformations.SideOutputTransformation;

/**
 * Gives a UID to each operator that has none, such as those of Flink's planner. It is made of the operator's name and the
 * UID of the one before it, so it stays the same whatever else changes in the job.
 */
public final class Uids {
    private final Map<Integer, String> known = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final String source;

    private Uids(String source) {
        this.source = source;
    }

    /**
     * Names these operators and those before them, back to the ones that have a UID.
     *
     * @param source what stands before an operator that has no input
     */
    public static void complete(List<Transformation<?>> last, String source) {
        Uids uids = new Uids(source);
        last.forEach(uids::of);
    }

    private String of(Transformation<?> step) {
        String uid = step.getUid() != null ? step.getUid() : known.get(step.getId());
        if (uid != null) {
            return uid;
        }
        List<String> inputs = step.getInputs().stream().map(this::of).toList();
        uid = inputs.isEmpty() ? source : inputs.get(0);
        if (step instanceof SideOutputTransformation<?> side) {
            uid += "/" + side.getOutputTag().getId();
        } else if (step instanceof PhysicalTransformation) {
            // The planner's numbers count all that the JVM has planned.
            uid += "/" + step.getName().replaceAll("\\[\\d+]|\\$\\d+", "");
            while (!taken.add(uid)) {
                uid += "'";
            }
            step.setUid(uid);
        }
        known.put(step.getId(), uid);
        return uid;
    }
}
