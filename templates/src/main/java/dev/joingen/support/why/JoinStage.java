package dev.joingen.support.why;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.operator.JoinLogic;
import dev.joingen.support.operator.JoinType;
import dev.joingen.support.operator.Step;
import dev.joingen.support.reason.BoundModel;
import dev.joingen.support.reason.KeyText;
import dev.joingen.support.reason.Reasons;
import dev.joingen.support.reason.RowTest;
import dev.joingen.support.why.PairJudge.Attempt;
import dev.joingen.support.why.PairJudge.Pair;
import dev.joingen.support.why.PairJudge.Verdict;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A step. It says which partners a row has or why it has none, and follows the results that the operator has emitted. */
public final class JoinStage<K, L, R, O> extends RecordedStage {
    private final Step<?, ?, K, L, R, O> step;
    private final JoinLogic<K, L, R, O> logic;
    private final StepSide<?, K, L> lefts;
    private final StepSide<?, K, R> rights;
    private final PairJudge<K, L, R, O> judge;
    private final Words words;

    /**
     * The spec's words for a step. Its tests read the left row, and then the right one.
     *
     * @param having that of {@code group: {each}}, or empty
     * @param doubt how the live run can differ from a replay, or empty
     */
    public record Words(String heading, RowTest condition, RowTest where, String having, String doubt) {}

    public JoinStage(
            Step<?, ?, K, L, R, O> step, BoundModel bound, Words words, Stage left, Stage right, Emitted emitted) {
        super(emitted, List.of(left, right));
        this.step = step;
        this.logic = step.logic();
        this.words = words;
        this.lefts = new StepSide<>(step.left(), left);
        this.rights = new StepSide<>(step.right(), right);
        this.judge = new PairJudge<>(step, bound, words.condition(), lefts, rights);
        left.readBy(words.heading(), (row, trail) -> followLeft(lefts.enter(row, THIS_ROW, null), trail));
        right.readBy(words.heading(), (row, trail) -> followRight(rights.enter(row, THIS_ROW, null), trail));
    }

    private void followLeft(StepSide.Entered<K, L> left, Trail trail) {
        inEachWindow(judge.attemptsOfLeft(left), trail, attempt -> followLeft(left, attempt, trail));
    }

    private void followLeft(StepSide.Entered<K, L> left, Attempt<K, L, R> attempt, Trail trail) {
        List<Pair<K, L, R>> partners = partners(attempt.pairs(), left, rights, Pair::right, trail);
        if (partners.isEmpty()) {
            alone(step.type().emitsUnmatchedLeft(), left, null, attempt.alone(), trail);
        } else if (step.type() == JoinType.ANTI) {
            trail.say(Reasons.antiMatch(THIS_ROW, partners.get(0).right().name()));
        } else if (step.type() == JoinType.SEMI) {
            trail.say("it matches " + partners.get(0).right().name() + ", so the semi join keeps it");
            emit(left, null, partners.get(0).outcome(), trail);
        } else if (logic.foldsPartners()) {
            fold(left, partners, trail);
        } else {
            trail.branch(
                    partners,
                    pair -> partner(rights, pair.right()),
                    pair -> emit(pair.left(), pair.right(), pair.outcome(), trail));
        }
    }

    private void followRight(StepSide.Entered<K, R> right, Trail trail) {
        inEachWindow(judge.attemptsOfRight(right), trail, attempt -> followRight(right, attempt, trail));
    }

    private void followRight(StepSide.Entered<K, R> right, Attempt<K, L, R> attempt, Trail trail) {
        List<Pair<K, L, R>> partners = partners(attempt.pairs(), right, lefts, Pair::left, trail);
        if (partners.isEmpty()) {
            alone(step.type().emitsUnmatchedRight(), null, right, attempt.alone(), trail);
        } else if (step.type() == JoinType.ANTI) {
            trail.branch(
                    partners,
                    pair -> partner(lefts, pair.left()),
                    pair -> trail.say(Reasons.antiMatch(pair.left().name(), THIS_ROW)));
        } else if (step.type() == JoinType.SEMI || logic.foldsPartners()) {
            trail.branch(partners, pair -> partner(lefts, pair.left()), pair -> {
                trail.say("the step gives one result for that row, so what follows is about it");
                followLeft(lefts.enter(pair.left().row(), THIS_ROW, null), trail);
            });
        } else {
            trail.branch(
                    partners,
                    pair -> partner(lefts, pair.left()),
                    pair -> emit(pair.left(), pair.right(), pair.outcome(), trail));
        }
    }

    /** Only a few windows are followed, so those come first in which the row gives a result. */
    private void inEachWindow(List<Attempt<K, L, R>> windows, Trail trail, Consumer<Attempt<K, L, R>> follow) {
        if (windows.size() == 1) {
            follow.accept(windows.get(0));
            return;
        }
        Comparator<Attempt<K, L, R>> resultsFirst = Comparator.comparing(window ->
                window.pairs().stream().anyMatch(pair -> pair.miss() == null) == (step.type() == JoinType.ANTI));
        trail.branch(
                windows.stream().sorted(resultsFirst).toList(),
                window -> "In its window from "
                        + Instant.ofEpochMilli(window.alone().start()) + " until "
                        + Instant.ofEpochMilli(window.alone().end()) + ":",
                follow);
    }

    /** The pairs that give a result. If there are none, it says why. */
    private <S> List<Pair<K, L, R>> partners(
            List<Pair<K, L, R>> tried,
            StepSide.Entered<K, ?> own,
            StepSide<?, K, S> others,
            Function<Pair<K, L, R>, StepSide.Entered<K, S>> other,
            Trail trail) {
        if (!words.doubt().isEmpty()) {
            trail.doubt(words.doubt());
        }
        boolean areAll = tried.size() < MOST_OF_A_KEY;
        if (!areAll && tried.stream().noneMatch(pair -> pair.verdict() == Verdict.OUT_OF_BOUND)) {
            trail.doubt(String.format(
                    Locale.ROOT,
                    "the key has very many rows of %s, and only the %,d that are closest in time were tried",
                    others.side().name(),
                    MOST_OF_A_KEY));
        }
        List<Pair<K, L, R>> pairs = judge.withoutThoseNotPicked(tried, this::emitted);
        List<Pair<K, L, R>> partners =
                pairs.stream().filter(pair -> pair.miss() == null).toList();
        Optional<Pair<K, L, R>> nearest = pairs.stream()
                .min(Comparator.<Pair<K, L, R>, Verdict>comparing(Pair::verdict).thenComparingLong(Pair::distance));
        K key = own.key();
        if (!partners.isEmpty()) {
            if (partners.size() > 1) {
                trail.say(String.format(
                        Locale.ROOT,
                        "it has %,d partners in %s",
                        partners.size(),
                        others.side().name()));
            }
            partners.stream()
                    .limit(Trail.MOST_BRANCHES)
                    .map(other)
                    .forEach(row -> others.stage().doubt(row.row(), row.name(), trail));
        } else if (key == null) {
            trail.say(Reasons.nullKey(THIS_ROW));
        } else if (nearest.isPresent()) {
            StepSide.Entered<K, S> row = other.apply(nearest.get());
            trail.say("it has no partner. "
                    + (pairs.size() == 1
                            ? "One row of " + others.side().name() + " has"
                            : (areAll ? pairs.size() : "Many") + " rows of "
                                    + others.side().name() + " have")
                    + " its key, " + KeyText.of(key).shown()
                    + (pairs.size() == 1 ? ":" : ". The one that comes nearest:"));
            trail.indented(() -> {
                trail.show(others.stage().columns.show(row.row().value()));
                trail.say(requireNonNull(nearest.get().miss()));
            });
            if (nearest.get().verdict() == Verdict.NOT_ENTERED) {
                others.stage().doubt(row.row(), row.name(), trail);
            }
        } else {
            trail.say("it has no partner: no row of " + others.side().name()
                    + others.stage().extent()
                    + (logic.hasKeys() ? " has its key, " + KeyText.of(key).shown() : " is there"));
            others.nearMiss(key).ifPresent(miss -> trail.indented(() -> trail.say(miss)));
        }
        return partners;
    }

    private static <K, S> String partner(StepSide<?, K, S> side, StepSide.Entered<K, S> row) {
        return "It joins " + row.name()
                + (row.row().at().isEmpty()
                        ? "."
                        : ": " + side.stage().columns.show(row.row().value()));
    }

    private void alone(
            boolean isEmitted,
            StepSide.@Nullable Entered<K, L> left,
            StepSide.@Nullable Entered<K, R> right,
            BoundModel.Outcome outcome,
            Trail trail) {
        String join = "the " + step.type().name().toLowerCase(Locale.ROOT) + " join";
        if (isEmitted) {
            trail.say(join
                    + (step.type() == JoinType.ANTI
                            ? " therefore keeps it"
                            : " keeps it all the same, with NULLs for the other side"));
            emit(left, right, outcome, trail);
        } else {
            trail.say(join + " drops a row without a partner");
            Clock clock = clock();
            if (outcome.due() > clock.watermark()) {
                trail.doubt("a partner can still come: the live job holds the row until the watermark reaches "
                        + Instant.ofEpochMilli(outcome.due()));
            }
        }
    }

    private void emit(
            StepSide.@Nullable Entered<K, L> left,
            StepSide.@Nullable Entered<K, R> right,
            BoundModel.Outcome outcome,
            Trail trail) {
        K key = left != null ? left.key() : requireNonNull(right).key();
        L leftRow = left == null ? null : left.kept();
        R rightRow = right == null ? null : right.kept();
        sayIfWaiting(outcome.due(), trail);
        O result = logic.result(key, leftRow, rightRow, outcome.start(), outcome.end());
        if (result != null) {
            passOnIfEmitted(result, trail);
        } else if (logic.failsWhere(key, leftRow, rightRow, outcome.start(), outcome.end())) {
            trail.say(Reasons.droppedByWhere(
                    "the result",
                    words.where()
                            .on(
                                    left == null ? null : left.row().value(),
                                    right == null ? null : right.row().value())));
        } else {
            trail.say("its result is dropped by having: " + words.having());
        }
    }

    private void fold(StepSide.Entered<K, L> left, List<Pair<K, L, R>> partners, Trail trail) {
        K key = requireNonNull(left.key());
        BoundModel.Outcome outcome = partners.get(0).outcome();
        partners.stream().limit(Trail.MOST_BRANCHES).forEach(pair -> trail.show(partner(rights, pair.right())));
        List<Pair<K, L, R>> dropped = partners.stream()
                .filter(pair -> logic.failsWhere(key, left.kept(), pair.right().kept(), outcome.start(), outcome.end()))
                .toList();
        dropped.stream()
                .limit(Trail.MOST_BRANCHES)
                .forEach(pair -> trail.say(Reasons.droppedByWhere(
                        "its pair with " + pair.right().name(),
                        words.where().on(left.row().value(), pair.right().row().value()))));
        O result = logic.resultOfAll(
                key, left.kept(), partners.stream().map(pair -> pair.right().kept()), outcome.start(), outcome.end());
        if (result != null) {
            trail.say("its pairs are aggregated into one row");
            passOnIfEmitted(result, trail);
        } else if (dropped.size() < partners.size()) {
            trail.say("the aggregates of its pairs are dropped by having: " + words.having());
        }
    }
}
