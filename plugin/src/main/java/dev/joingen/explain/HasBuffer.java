package dev.joingen.explain;

import dev.joingen.model.Bound;
import dev.joingen.model.Strategy;
import dev.joingen.plan.AggregateNode;
import dev.joingen.plan.DedupeNode;
import dev.joingen.plan.GateNode;
import dev.joingen.plan.HoldBackNode;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Node;
import dev.joingen.plan.NormalizeNode;
import dev.joingen.plan.OutputNode;
import dev.joingen.plan.ScanNode;
import dev.joingen.plan.SelectNode;
import dev.joingen.plan.StampNode;
import dev.joingen.plan.TopNode;
import dev.joingen.plan.ViewNode;

/** Whether a node has an operator that takes a share of {@code joingen.buffer-size}. */
final class HasBuffer implements Node.Visitor<Boolean> {
    @Override
    public Boolean join(JoinNode step) {
        if (step.strategy() != Strategy.NATIVE) {
            // There too, an operator of joingen's makes an input's changes exact.
            return step.bound().isUnbounded()
                    && (step.left().input().isChanging() || step.right().input().isChanging());
        }
        return !(step.bound() instanceof Bound.Lookup)
                || step.relation().followsTable()
                || step.remembersAnswers()
                || (step.relation().preloadsTable() && step.hasKeys());
    }

    @Override
    public Boolean scan(ScanNode scan) {
        return false;
    }

    @Override
    public Boolean stamp(StampNode stamp) {
        return false;
    }

    @Override
    public Boolean dedupe(DedupeNode dedupe) {
        return true;
    }

    @Override
    public Boolean gate(GateNode gate) {
        return false;
    }

    @Override
    public Boolean holdBack(HoldBackNode holdBack) {
        return false;
    }

    @Override
    public Boolean normalize(NormalizeNode normalize) {
        return true;
    }

    @Override
    public Boolean select(SelectNode select) {
        return false;
    }

    @Override
    public Boolean aggregate(AggregateNode aggregate) {
        return true;
    }

    @Override
    public Boolean top(TopNode top) {
        return true;
    }

    @Override
    public Boolean view(ViewNode view) {
        return false;
    }

    @Override
    public Boolean output(OutputNode output) {
        return false;
    }
}
