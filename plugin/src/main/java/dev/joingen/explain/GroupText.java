package dev.joingen.explain;

import dev.joingen.model.AggregateCall;
import dev.joingen.model.Words;
import dev.joingen.plan.AggregateNode;
import dev.joingen.plan.Node;
import dev.joingen.plan.OverNode;
import dev.joingen.plan.Plan;
import dev.joingen.plan.TopNode;
import dev.joingen.relation.Grouping;
import dev.joingen.relation.Over;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Says what a {@code group}, an {@code over} or a {@code top} keeps in state, and when its rows come out. */
record GroupText(Plan plan) {
    Topic of(AggregateNode node) {
        return new Topic(
                "Group",
                node.sentence(),
                "It folds rows as they come, and keeps one accumulator for each group" + lifetime(node.grouping())
                        + keptValues(node.relation().calls(), node.takesChanges()),
                timing(node, node.grouping()));
    }

    Topic of(TopNode node) {
        String kept = node.takesChanges()
                ? "Any row can become one of the first, so it keeps all rows"
                : "It keeps only the first rows";
        return new Topic(
                "Top",
                node.sentence(),
                kept + " of each group" + lifetime(node.grouping()),
                timing(node, node.grouping()));
    }

    Topic of(OverNode node) {
        Over over = node.relation();
        int lastRows = over.lags().stream().map(Over.Lag::distance).reduce(over.rows(), Math::max);
        Duration ttl = over.grouping().ttl();
        Duration wait = Holding.delayOfRows(plan, node);
        return new Topic(
                "Over",
                node.sentence(),
                "It keeps one accumulator for each group" + (over.range() == null ? "." : ", and " + over.frame() + ".")
                        + keptValues(over.calls(), over.retracts()),
                !over.numbersRows()
                        ? ""
                        : "A group's count"
                                + (lastRows == 0 ? " stays" : " and the last " + lastRows + " of its rows stay")
                                + (ttl == null
                                        ? " for ever."
                                        : " for " + Words.length(ttl) + " by the wall clock after its last row."),
                "A row comes out once every input has " + (wait.isZero() ? "gone" : "rows about " + Words.length(wait))
                        + " past its time.");
    }

    /** It is empty if only numbers and extremes are kept. */
    static String keptValues(List<AggregateCall> calls, boolean retracts) {
        List<String> texts = calls.stream()
                .filter(call -> call.keepsValues(retracts))
                .map(call -> Objects.requireNonNull(call.value()).text())
                .distinct()
                .toList();
        return texts.isEmpty() ? "" : " That holds every distinct value for " + Words.list(texts, "and") + ".";
    }

    private static String lifetime(Grouping grouping) {
        if (grouping.window() != null) {
            return " until its window closes.";
        }
        return (grouping.ttl() == null
                        ? " for ever"
                        : " for " + Words.length(grouping.ttl()) + " by the wall clock after its last change")
                + ", or until its last row is taken back.";
    }

    private String timing(Node node, Grouping grouping) {
        if (grouping.window() == null) {
            return "A change comes out within about 100ms. Changes to one group in that time come out as one.";
        }
        Duration wait = Holding.delayOfRows(plan, node);
        return grouping.kind() == Grouping.Kind.SAME_WINDOWS
                ? "A window's groups come out as soon as all its rows have."
                : "A window's groups come out once every input has "
                        + (wait.isZero() ? "gone" : "rows about " + Words.length(wait)) + " past its end.";
    }
}
