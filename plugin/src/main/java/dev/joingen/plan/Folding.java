package dev.joingen.plan;

import dev.joingen.model.Field;
import dev.joingen.model.Strategy;
import java.util.List;
import java.util.stream.Stream;

/**
 * Whether an unbounded join may apply only the last of a row's updates. Upserts are written at checkpoints, so that delays nothing there. But
 * a sink may have rows from an earlier run, which a result that comes and goes again deletes. So no update may decide which keys are written.
 */
public final class Folding {
    private Folding() {}

    public static boolean suits(Plan plan) {
        List<JoinNode> unbounded =
                plan.steps().stream().filter(step -> step.bound().isUnbounded()).toList();
        if (unbounded.size() != 1 || plan.outputs().size() != 1) {
            return false;
        }
        JoinNode step = unbounded.get(0);
        OutputNode node = plan.outputs().get(0);
        return step.strategy() == Strategy.NATIVE
                && step.givesChanges()
                && node.input().equals(step)
                && node.output().upserts()
                && !node.output().upsertsEach()
                && step.condition() == null
                && step.where() == null
                && node.output().primaryKey().stream()
                        .flatMap(column -> fieldsOf(step, column))
                        .allMatch(field -> outlastsUpdates(field, step.left()) || outlastsUpdates(field, step.right()));
    }

    private static Stream<Field> fieldsOf(JoinNode step, String column) {
        int index =
                step.result().components().indexOf(step.result().find(column).orElseThrow());
        return step.columns().get(index).expr().fields();
    }

    /** Counted rows have no updates, and a row whose join key changes is deleted and added. */
    private static boolean outlastsUpdates(Field field, SidePlan side) {
        return side.input().fields().contains(field)
                && (side.retention().layout() == SidePlan.Layout.COUNTED
                        || side.input().primaryKey().contains(field)
                        || side.inKey().containsKey(field));
    }
}
