package dev.joingen.explain;

import dev.joingen.plan.AggregateNode;
import dev.joingen.plan.DedupeNode;
import dev.joingen.plan.GateNode;
import dev.joingen.plan.HoldBackNode;
import dev.joingen.plan.JoinNode;
import dev.joingen.plan.Node;
import dev.joingen.plan.NormalizeNode;
import dev.joingen.plan.OutputNode;
import dev.joingen.plan.OverNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.ScanNode;
import dev.joingen.plan.SelectNode;
import dev.joingen.plan.SidePlan;
import dev.joingen.plan.StampNode;
import dev.joingen.plan.TopNode;
import dev.joingen.plan.UnionNode;
import dev.joingen.plan.ViewNode;
import dev.joingen.relation.Input;
import dev.joingen.relation.Output;
import java.util.Optional;

/** What a box in the picture of the data flow says. Its kind is its style. */
record FlowLabel(String kind, String title, String detail) {
    private static Optional<FlowLabel> step(String title, String detail) {
        return Optional.of(new FlowLabel("step", title, detail));
    }

    private static Optional<FlowLabel> end(String title, String detail) {
        return Optional.of(new FlowLabel("end", title, detail));
    }

    /** It is empty for a node that gets no box. */
    record OfNode(Plan plan) implements Node.Visitor<Optional<FlowLabel>> {
        @Override
        public Optional<FlowLabel> scan(ScanNode scan) {
            Input input = scan.side().input();
            return end(
                    input.name(),
                    input.source() != null
                            ? EndpointText.of(input.source())
                            : scan.side().role() == SidePlan.Role.TABLE ? "a LookupTable" : "a DataStream");
        }

        @Override
        public Optional<FlowLabel> stamp(StampNode stamp) {
            return Optional.empty();
        }

        @Override
        public Optional<FlowLabel> dedupe(DedupeNode dedupe) {
            return Optional.empty();
        }

        @Override
        public Optional<FlowLabel> gate(GateNode gate) {
            return Optional.empty();
        }

        @Override
        public Optional<FlowLabel> normalize(NormalizeNode normalize) {
            return Optional.empty();
        }

        @Override
        public Optional<FlowLabel> holdBack(HoldBackNode holdBack) {
            return Optional.empty();
        }

        @Override
        public Optional<FlowLabel> join(JoinNode join) {
            return step(join.type() + " " + join.bound().key() + " join", join.strategy() + ", on " + join.keysText());
        }

        @Override
        public Optional<FlowLabel> select(SelectNode select) {
            return Optional.ofNullable(select.unnest())
                    .flatMap(unnest -> step("unnest", unnest.array().text()));
        }

        @Override
        public Optional<FlowLabel> aggregate(AggregateNode aggregate) {
            return step("group", aggregate.grouping().sentence());
        }

        @Override
        public Optional<FlowLabel> union(UnionNode union) {
            return step("union", "all rows of each");
        }

        @Override
        public Optional<FlowLabel> over(OverNode over) {
            return step("over", over.relation().frame());
        }

        @Override
        public Optional<FlowLabel> top(TopNode top) {
            return step("top " + top.relation().rows(), top.grouping().sentence());
        }

        @Override
        public Optional<FlowLabel> view(ViewNode view) {
            return end(view.relation().input().name(), "a view");
        }

        @Override
        public Optional<FlowLabel> output(OutputNode node) {
            Output output = node.output();
            return end(
                    !output.name().isEmpty() ? output.name() : output.changes() ? "changelog" : "output",
                    plan.spec().hasJob() ? EndpointText.of(output.sink()) : "a DataStream");
        }
    }
}
