package dev.joingen.plan;

import dev.joingen.relation.CheckedSpec;
import dev.joingen.relation.Input;
import dev.joingen.relation.Output;
import dev.joingen.relation.Usage;
import java.util.List;

/** Decides where a Kafka source begins when its job starts without state, so that the job never resumes in the middle. */
public final class FreshStarts {
    /** By their names in the support class. */
    public enum Position {
        COMMITTED,
        EARLIEST,
        EARLIEST_UNLESS_COMMITTED
    }

    private FreshStarts() {}

    /** The position holds for all inputs that the scan's reader serves. */
    public static Position of(Plan plan, ScanNode scan) {
        if (plan.scans().stream().filter(scan::hasReaderOf).anyMatch(other -> needsAllRows(plan, other))) {
            return Position.EARLIEST;
        }
        return plan.spec().mayBeEndless() && hasState(plan) ? Position.EARLIEST_UNLESS_COMMITTED : Position.COMMITTED;
    }

    /** Whether the input is versions or a table, or feeds upserts. */
    private static boolean needsAllRows(Plan plan, ScanNode scan) {
        Input input = scan.side().input();
        return input.isChanging()
                || plan.spec().usage().isVersions(input)
                || plan.spec().outputs().stream()
                        .filter(Output::upserts)
                        .anyMatch(output -> new Usage(List.of(output)).inputs().contains(input));
    }

    /** A lookup that asks its table has state too: the rows that wait for their answers. */
    private static boolean hasState(Plan plan) {
        CheckedSpec spec = plan.spec();
        return spec.steps().stream().anyMatch(step -> !step.preloadsTable())
                || spec.groupings().findAny().isPresent()
                || spec.inputs().stream().anyMatch(input -> input.dedupe() != null);
    }
}
