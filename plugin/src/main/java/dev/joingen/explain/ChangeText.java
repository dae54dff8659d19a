package dev.joingen.explain;

import dev.joingen.model.Words;
import dev.joingen.plan.Plan;
import dev.joingen.plan.Reaches;
import dev.joingen.plan.Rebuilds;
import dev.joingen.relation.Output;
import java.time.Duration;
import java.util.List;

/** How a job's results can be made again. */
record ChangeText(Plan plan) {
    Topic topic() {
        if (!plan.spec().hasJob()) {
            return new Topic("Replay");
        }
        if (Rebuilds.obstacle(plan).isEmpty()) {
            return new Topic(
                    "Replay",
                    "This is revision " + plan.spec().revision().number()
                            + ". A higher one reads the sources again, and writes only what differs.");
        }
        return new Topic(
                "Replay",
                Reaches.obstacle(plan)
                        .map(obstacle -> List.of(
                                "The job takes neither --since nor --until: " + obstacle + ".",
                                plan.spec().outputs().stream().anyMatch(Output::changes)
                                        ? "A revision cannot rebuild it: "
                                                + Rebuilds.obstacle(plan).orElseThrow() + "."
                                        : ""))
                        .orElseGet(() -> Reaches.of(plan).entrySet().stream()
                                .map(input -> sentence(input.getKey(), input.getValue()))
                                .toList())
                        .toArray(String[]::new));
    }

    private static String sentence(String input, Reaches.Reach reach) {
        return input + " is needed from "
                + (reach.before() == null
                        ? "its beginning"
                        : moved(reach.before().negated(), "--since"))
                + (reach.after() == null
                        ? " on, so --until cannot end the job."
                        : " up to " + moved(reach.after(), "--until") + ".");
    }

    private static String moved(Duration distance, String flag) {
        return distance.isZero()
                ? flag
                : Words.length(distance.abs()) + (distance.isNegative() ? " before " : " after ") + flag;
    }
}
