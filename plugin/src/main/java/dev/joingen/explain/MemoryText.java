package dev.joingen.explain;

import dev.joingen.model.Setting;
import dev.joingen.plan.Node;
import dev.joingen.plan.Plan;

/** How much heap joingen's own operators take. The defaults are those of the template {@code BufferSize}. */
record MemoryText(Plan plan, StateSize size) {
    private static final String OPTION = "joingen.buffer-size";

    Topic topic() {
        if (plan.nodes().stream().noneMatch(Node::hasBuffer)) {
            return new Topic("Memory");
        }
        String heap = plan.spec().job().get("config") instanceof Setting.Pairs config
                        && config.texts().containsKey(OPTION)
                ? config.texts().get(OPTION) + " of the heap for its rows."
                : "an eighth of a slot's heap for its rows, and all steps together up to a quarter.";
        long working = size.workingBytes();
        return new Topic(
                "Memory",
                "Each subtask of a step takes up to " + heap + " The rest goes to a file in io.tmp.dirs.",
                working == 0
                        ? ""
                        : "The joins' rows take about " + StateSize.size((double) working) + " in the two together.");
    }
}
