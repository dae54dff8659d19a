package dev.joingen.explain;

import dev.joingen.model.Bound;
import dev.joingen.model.Setting;
import dev.joingen.model.Strategy;
import dev.joingen.plan.AggregateNode;
import dev.joingen.plan.DedupeNode;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Node;
import dev.joingen.plan.NormalizeNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.TopNode;

/** How much heap joingen's own operators take. The defaults are those of the template {@code BufferSize}. */
record MemoryText(Plan plan, StateSize size) {
    private static final String OPTION = "joingen.buffer-size";

    Topic topic() {
        if (plan.nodes().stream().noneMatch(MemoryText::hasBuffer)) {
            return new Topic("Memory");
        }
        String heap = plan.spec().job().get("config") instanceof Setting.Pairs config
                        && config.texts().containsKey(OPTION)
                ? config.texts().get(OPTION) + " of rows on the heap."
                : "64 MiB of rows on the heap, and all steps together up to a quarter of a slot's heap.";
        long working = size.workingBytes();
        return new Topic(
                "Memory",
                "Each subtask of a step keeps up to " + heap + " The rest goes to a file in io.tmp.dirs.",
                working == 0
                        ? ""
                        : "The joins' rows take about " + StateSize.size((double) working) + " in the two together.");
    }

    private static boolean hasBuffer(Node node) {
        if (node instanceof JoinNode step) {
            return step.bound() instanceof Bound.Lookup lookup
                    ? step.strategy() == Strategy.NATIVE
                            && new Setting.Flag(true).equals(lookup.options().get("preload"))
                    : step.strategy() == Strategy.NATIVE;
        }
        return node instanceof DedupeNode
                || node instanceof NormalizeNode
                || node instanceof AggregateNode
                || node instanceof TopNode;
    }
}
