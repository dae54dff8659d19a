package dev.joingen.support.why;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.DataException;
import dev.joingen.support.Printable;
import dev.joingen.support.operator.JoinLogic;
import dev.joingen.support.operator.Match;
import dev.joingen.support.operator.Step;
import dev.joingen.support.reason.BoundModel;
import dev.joingen.support.reason.Reasons;
import dev.joingen.support.reason.RowTest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tries a row with the other side's rows of its key, by the step's own code. */
final class PairJudge<K, L, R, O> {
    private final Step<?, ?, K, L, R, O> step;
    private final JoinLogic<K, L, R, O> logic;
    private final BoundModel bound;
    private final RowTest condition;
    private final StepSide<?, K, L> lefts;
    private final StepSide<?, K, R> rights;

    /** What becomes of two rows of one key. Those that come closer to a result are listed first. */
    enum Verdict {
        PARTNERS,
        NOT_PICKED,
        NOT_ENTERED,
        FAILS_CONDITION,
        OUT_OF_BOUND
    }

    /** Two rows of one key. The miss says why they give no result, and is null if they do. */
    record Pair<K, L, R>(
            StepSide.Entered<K, L> left,
            StepSide.Entered<K, R> right,
            BoundModel.Outcome outcome,
            @Nullable String miss,
            Verdict verdict) {
        long distance() {
            return Math.abs(left.moment().time() - right.moment().time());
        }

        private Pair<K, L, R> missed(String why, Verdict kind) {
            return new Pair<>(left, right, outcome, why, kind);
        }
    }

    /** A row with each of the other side's rows of its key, in one window, and where its result is if it stays alone. */
    record Attempt<K, L, R>(List<Pair<K, L, R>> pairs, BoundModel.Outcome alone) {}

    PairJudge(
            Step<?, ?, K, L, R, O> step,
            BoundModel bound,
            RowTest condition,
            StepSide<?, K, L> lefts,
            StepSide<?, K, R> rights) {
        this.step = step;
        this.logic = step.logic();
        this.bound = bound;
        this.condition = condition;
        this.lefts = lefts;
        this.rights = rights;
    }

    /** One for each window that the row is in. */
    List<Attempt<K, L, R>> attemptsOfLeft(StepSide.Entered<K, L> left) {
        List<StepSide.Entered<K, R>> others = withKeyOf(left, rights);
        List<BoundModel.Moment> leftPeers = peers(lefts, left);
        List<BoundModel.Moment> rightPeers = moments(others);
        return bound.eachWindowOf(left.moment(), true).stream()
                .map(window -> new Attempt<>(
                        others.stream()
                                .map(right -> judge(window, left, right, leftPeers, rightPeers))
                                .toList(),
                        window.alone(left.moment(), true, leftPeers, rightPeers)))
                .toList();
    }

    List<Attempt<K, L, R>> attemptsOfRight(StepSide.Entered<K, R> right) {
        List<StepSide.Entered<K, L>> others = withKeyOf(right, lefts);
        List<BoundModel.Moment> leftPeers = moments(others);
        List<BoundModel.Moment> rightPeers = peers(rights, right);
        return bound.eachWindowOf(right.moment(), false).stream()
                .map(window -> new Attempt<>(
                        others.stream()
                                .map(left -> judge(window, left, right, leftPeers, rightPeers))
                                .toList(),
                        window.alone(right.moment(), false, leftPeers, rightPeers)))
                .toList();
    }

    private static <K, S> List<StepSide.Entered<K, S>> withKeyOf(StepSide.Entered<K, ?> row, StepSide<?, K, S> side) {
        K key = row.key();
        return key == null ? List.of() : side.withKey(key, row.moment().time());
    }

    /** The rows of a row's own side and key, which decide on sessions and versions. It is one of them. */
    private static <K, S> List<BoundModel.Moment> peers(StepSide<?, K, S> side, StepSide.Entered<K, S> own) {
        List<BoundModel.Moment> peers = new ArrayList<>();
        for (StepSide.Entered<K, S> peer : withKeyOf(own, side)) {
            if (peer.row().equals(own.row())) {
                peers.add(own.moment());
            } else if (peer.obstacle() == null) {
                peers.add(peer.moment());
            }
        }
        return peers;
    }

    private static <K, S> List<BoundModel.Moment> moments(List<StepSide.Entered<K, S>> rows) {
        return rows.stream()
                .filter(row -> row.obstacle() == null)
                .map(StepSide.Entered::moment)
                .toList();
    }

    private Pair<K, L, R> judge(
            BoundModel window,
            StepSide.Entered<K, L> left,
            StepSide.Entered<K, R> right,
            List<BoundModel.Moment> leftPeers,
            List<BoundModel.Moment> rightPeers) {
        // A row that does not enter is judged as if it did.
        List<BoundModel.Moment> withRight = right.obstacle() == null
                ? rightPeers
                : Stream.concat(rightPeers.stream(), Stream.of(right.moment())).toList();
        BoundModel.Outcome outcome =
                window.of(new BoundModel.Pair(left.moment(), right.moment(), leftPeers, withRight));
        Pair<K, L, R> pair = new Pair<>(left, right, outcome, null, Verdict.PARTNERS);
        String obstacle = left.obstacle() != null ? left.obstacle() : right.obstacle();
        if (outcome.miss() != null) {
            return pair.missed(outcome.miss(), Verdict.OUT_OF_BOUND);
        } else if (right.moment().deletion()) {
            return pair.missed(
                    right.name() + " is the newest version, and it deletes the key, or fails the filter",
                    Verdict.FAILS_CONDITION);
        } else if (obstacle != null) {
            return pair.missed(obstacle, Verdict.NOT_ENTERED);
        }
        try {
            return logic.matches(requireNonNull(left.key()), left.kept(), right.kept())
                    ? pair
                    : pair.missed(
                            Reasons.failsCondition(
                                    left.name(),
                                    right.name(),
                                    condition.on(left.row().value(), right.row().value())),
                            Verdict.FAILS_CONDITION);
        } catch (DataException e) {
            return pair.missed(
                    "the condition throws for " + left.name() + " and " + right.name() + ": "
                            + Printable.line(String.valueOf(e.getMessage())),
                    Verdict.FAILS_CONDITION);
        }
    }

    /** With {@code match}, the operator's results show which pairs it has picked. If {@code where} drops that one, it is the one that the rule prefers. */
    List<Pair<K, L, R>> withoutThoseNotPicked(
            List<Pair<K, L, R>> pairs, Function<List<O>, Map<Object, Object>> emittedOf) {
        Match match = logic.match();
        if (match == Match.ALL || !step.type().emitsPairs()) {
            return pairs;
        }
        Comparator<Pair<K, L, R>> byTime =
                Comparator.comparingLong(pair -> pair.right().moment().time());
        List<Pair<K, L, R>> fitting = pairs.stream()
                .filter(pair -> pair.miss() == null)
                .sorted(
                        match == Match.NEAREST
                                ? Comparator.comparingLong(Pair::distance)
                                : match == Match.LAST ? byTime.reversed() : byTime)
                .toList();
        Map<Object, Object> emitted = emittedOf.apply(fitting.stream()
                .flatMap(pair -> Stream.ofNullable(result(pair)))
                .toList());
        List<Pair<K, L, R>> picked = new ArrayList<>();
        for (Pair<K, L, R> pair : fitting) {
            O result = result(pair);
            boolean hasPicked = picked.stream()
                    .anyMatch(one -> one.left().equals(pair.left())
                            || (match == Match.ONCE && one.right().equals(pair.right())));
            if (!hasPicked && (result == null ? emitted.isEmpty() : emitted.containsKey(result))) {
                picked.add(pair);
            }
        }
        return pairs.stream()
                .map(pair -> pair.miss() != null || picked.contains(pair)
                        ? pair
                        : pair.missed(
                                Reasons.notPicked(
                                        pair.left().name(), pair.right().name(), match),
                                Verdict.NOT_PICKED))
                .toList();
    }

    private @Nullable O result(Pair<K, L, R> pair) {
        return logic.result(
                pair.left().key(),
                pair.left().kept(),
                pair.right().kept(),
                pair.outcome().start(),
                pair.outcome().end());
    }
}
