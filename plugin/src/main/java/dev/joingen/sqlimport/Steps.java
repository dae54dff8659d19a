package dev.joingen.sqlimport;

import static java.util.Objects.requireNonNull;

import dev.joingen.model.JoinType;
import dev.joingen.model.Words;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a block's new steps their keys and their bounds, from their own tests and those of its WHERE. */
record Steps(Block block, Script script) {
    /** A step in the right's versions, or a lookup. */
    static Step asOf(JoinType type, Block right, Term time, Place place) {
        Leaf leaf = right.first;
        Table table = leaf.table;
        Block.Top top = right.top;
        right.top = null;
        boolean isLatest = top != null
                && top.rows() == 1
                && top.order().size() == 1
                && top.order().get(0).descending()
                && top.order().get(0).term() instanceof Term.Ref
                && leaf.offsetOf(top.order().get(0).term()).isPresent()
                && top.groups().by().stream().allMatch(Term.Ref.class::isInstance);
        if (table == null
                || !right.isOneLeaf()
                || !right.isPlain()
                || (top != null && (!isLatest || time instanceof Term.Arrival))) {
            throw place.mistake("FOR SYSTEM_TIME can be imported for a table, or for a view of each key's latest row");
        }
        Step step = new Step(type, leaf, place);
        step.asOf = time;
        step.versionKey = top == null
                ? table.primaryKey
                : top.groups().by().stream()
                        .map(key -> ((Term.Ref) key).field())
                        .toList();
        (top == null ? step.tests : leaf.filter).addAll(right.where);
        right.where.clear();
        leaf.hasFinalFilter = true;
        return step;
    }

    void complete() {
        List<Step> open =
                block.steps.stream().filter(step -> step.bound.isEmpty()).toList();
        if (!open.isEmpty()) {
            block.where.removeIf(test -> moveInto(open, test));
        }
        open.forEach(this::complete);
    }

    /** Moves a test of WHERE to where its rows first meet, unless an outer join could make them up again. */
    private boolean moveInto(List<Step> open, Term test) {
        List<Leaf> leaves = block.leaves();
        if (!test.isOf(leaves) || test.leaves().stream().anyMatch(block::isOptional)) {
            return false;
        }
        int last = test.leaves().stream().mapToInt(leaves::indexOf).max().orElseThrow();
        if (test.leaves().size() == 1
                && leaves.get(last).takesFilter()
                && test.parts().noneMatch(part -> part instanceof Term.Bound)) {
            return leaves.get(last).filter.add(test);
        }
        Step step = last == 0 ? null : block.steps.get(last - 1);
        return step != null && step.type == JoinType.INNER && open.contains(step) && step.tests.add(test);
    }

    private void complete(Step step) {
        List<Leaf> lefts = block.leaves().subList(0, block.leaves().indexOf(step.right));
        boolean isTimed = !block.changesBefore(step) && block.steps.stream().noneMatch(Step::isUnbounded);
        if (step.asOf != null) {
            asOf(step, step.asOf, isTimed);
        } else if (step.window != null) {
            window(step, step.window);
        } else if (block.pending != null
                || !isTimed
                || step.right.changes()
                || lefts.stream().noneMatch(left -> interval(step, left))) {
            block.requireNoPendingWindow();
            step.bound = "unbounded";
            step.options.put("ttl", script.ttl());
            step.appends = (step.type == JoinType.INNER || step.type == JoinType.SEMI)
                    && !block.changesBefore(step)
                    && !step.right.changes();
        }
        if (!step.bound.equals("window")) {
            block.windowStart = null;
            block.windowEnd = null;
        }
        step.tests.removeIf(test -> test.is("=") && addKey(step, lefts, test));
        if (step.keys.isEmpty()) {
            step.nullsMatch = step.tests.removeIf(test -> test.is("IS NOT DISTINCT FROM") && addKey(step, lefts, test));
        }
        if (step.bound.equals("temporal") && step.keys.size() != step.versionKey.size()) {
            throw step.place.mistake(
                    "a temporal join needs an equal key for each column of " + step.right.name + "'s primary key");
        }
    }

    private static boolean addKey(Step step, List<Leaf> lefts, Term test) {
        int ofLeft = test.args().get(0).isOf(lefts) ? 0 : 1;
        Term left = test.args().get(ofLeft);
        Term right = test.args().get(1 - ofLeft);
        boolean fits = !step.bound.equals("temporal")
                || (right instanceof Term.Ref ref
                        && step.versionKey.contains(ref.field())
                        && !step.keys.containsValue(right));
        return fits
                && left.isOf(lefts)
                && right.isOf(List.of(step.right))
                && test.parts().noneMatch(part -> part instanceof Term.Bound)
                && step.keys.putIfAbsent(left, right) == null;
    }

    private void asOf(Step step, Term time, boolean isTimed) {
        Table table = requireNonNull(step.right.table);
        if (time instanceof Term.Arrival) {
            step.bound = "lookup";
            step.options.putAll(new Connection(table, false, script.zone()).lookup());
            step.right.isLookedUp = true;
            return;
        }
        if (!isTimed
                || !block.first.offsetOf(time).equals(Optional.of(0L))
                || table.time == null
                || step.versionKey.isEmpty()) {
            throw step.place.mistake(
                    "a temporal join goes by the first table's time, in a table that has a watermark and a primary key");
        }
        step.bound = "temporal";
        block.first.useTime(time);
        step.right.usesEventTime = true;
    }

    private void window(Step step, Window window) {
        Window own = block.pending != null
                ? block.pending
                : block.steps.stream()
                        .filter(earlier -> earlier.bound.equals("window"))
                        .flatMap(earlier -> Stream.ofNullable(earlier.window))
                        .findFirst()
                        .orElse(null);
        boolean sameStart = step.tests.removeIf(test -> equatesBounds(test, false));
        boolean sameEnd = step.tests.removeIf(test -> equatesBounds(test, true));
        if (own == null
                || !own.keys().equals(window.keys())
                || window.is("session")
                || !(sameEnd || (sameStart && !window.is("cumulative")))) {
            throw step.place.mistake(
                    "a window join needs the same windows on both sides, which are no sessions, and equal window_start and window_end");
        }
        step.bound = "window";
        step.options.putAll(window.keys());
        block.pending = null;
        block.windowStart = new Term.Bound(block.first, false);
        block.windowEnd = new Term.Bound(block.first, true);
    }

    private static boolean equatesBounds(Term test, boolean end) {
        return test.is("=")
                && test.leaves().size() == 2
                && test.args().stream().allMatch(side -> side instanceof Term.Bound bound && bound.end() == end);
    }

    /** A test that says how far after the left's time the right's is, at least or at most. */
    private record Limit(Term test, Term leftTime, Term rightTime, long millis, String op) {}

    private static Optional<Limit> limit(Term test, Leaf left, Leaf right) {
        if (!(test instanceof Term.Call call) || !call.op().matches("[<>]=?|=")) {
            return Optional.empty();
        }
        boolean rightFirst = right.offsetOf(call.args().get(0)).isPresent();
        Term rightTime = call.args().get(rightFirst ? 0 : 1);
        Term leftTime = call.args().get(rightFirst ? 1 : 0);
        String op = rightFirst
                ? call.op()
                : call.op().startsWith("<")
                        ? call.op().replace('<', '>')
                        : call.op().replace('>', '<');
        return left.offsetOf(leftTime)
                .flatMap(ofLeft -> right.offsetOf(rightTime)
                        .map(ofRight -> new Limit(test, leftTime, rightTime, ofLeft - ofRight, op)));
    }

    /** Makes the step an interval from this leaf's time, if its tests limit the distance at both ends. */
    private boolean interval(Step step, Leaf left) {
        List<Limit> limits = step.tests.stream()
                .flatMap(test -> limit(test, left, step.right).stream())
                .toList();
        Limit from = limits.stream()
                .filter(limit -> !limit.op().startsWith("<"))
                .max(Comparator.comparingLong(Limit::millis))
                .orElse(null);
        Limit to = limits.stream()
                .filter(limit -> !limit.op().startsWith(">"))
                .min(Comparator.comparingLong(Limit::millis))
                .orElse(null);
        if (from == null || to == null || (left.hasFinalFilter && left.dedupeBy.isEmpty())) {
            return false;
        }
        for (Limit limit : List.of(from, to)) {
            left.useTime(limit.leftTime());
            step.right.useTime(limit.rightTime());
        }
        step.tests.removeIf(test -> Stream.of(from, to)
                .anyMatch(limit -> limit.test().equals(test) && (!limit.op().equals("=") || from.equals(to))));
        step.bound = "interval";
        // Without it, a row that lacks the first leaf would go by the time of another.
        step.origin = left.equals(block.first)
                        && block.steps.stream()
                                .takeWhile(earlier -> !earlier.equals(step))
                                .noneMatch(earlier -> earlier.type.padsLeft())
                ? null
                : left;
        step.options.put("from", Words.length(Duration.ofMillis(from.millis())));
        step.options.put("to", Words.length(Duration.ofMillis(to.millis())));
        boolean openStart = from.op().equals(">");
        if (openStart || to.op().equals("<")) {
            step.options.put("exclusive", !openStart ? "to" : to.op().equals("<") ? "both" : "from");
        }
        return true;
    }
}
