package dev.joingen.relation;

import dev.joingen.model.AggregateCall;
import dev.joingen.model.Bound;
import dev.joingen.model.Match;
import dev.joingen.model.Routine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who reads each input, and which operators go by the time of whose rows. It walks from the outputs back to the inputs. */
public final class Usage {
    /** What a block needs of the time of a join's results. The later includes the earlier. */
    public enum TimeNeed {
        NONE,
        /** That a window's results come before the watermark that closes it. */
        WINDOWS,
        /** That no result is behind the watermark. */
        ROWS
    }

    /**
     * An operator that goes by the time of the rows that reach it.
     *
     * @param step the step, if it is one and the rows have passed nothing but earlier steps of its join
     * @param sameWindows whether it goes only by the windows that the rows come out of
     * @param ordered whether the order of arrival decides between its rows
     * @param isSink whether it is a sink with success files, which waits for a step's results by itself, and takes rows without a time too
     */
    private record Timed(Bound bound, @Nullable String step, boolean sameWindows, boolean ordered, boolean isSink) {
        static final Bound OWN_TIME = new Bound.Interval(Duration.ZERO, Duration.ZERO, false, false, null);
        static final Timed SINK = new Timed(OWN_TIME, null, false, false, true);

        Timed(Bound bound, @Nullable String step, boolean sameWindows, boolean ordered) {
            this(bound, step, sameWindows, ordered, false);
        }

        Timed beyondItsJoin() {
            return new Timed(bound, null, sameWindows, ordered, isSink);
        }

        boolean goesByTimeOf(Input input) {
            return !isSink || (input.time() != null && !input.isChanging());
        }
    }

    /** The ways in which a relation can be read. */
    private enum Reader {
        STEP,
        VERSIONS,
        TABLE,
        FOLLOWED_TABLE,
        BLOCK
    }

    private final Map<String, Input> inputs = new LinkedHashMap<>();
    private final Map<String, Map<Relation, Reader>> readers = new HashMap<>();
    private final Map<String, Set<Timed>> timed = new HashMap<>();
    /** The inputs of unbounded steps with {@code match: once}, which go by arrival alone. */
    private final Set<String> pairedOnce = new HashSet<>();

    /** The inputs of blocks whose ties go by arrival. */
    private final Set<String> inArrivalOrder = new HashSet<>();

    private final Map<String, Join> steps = new LinkedHashMap<>();
    private final Map<String, TimeNeed> needs = new HashMap<>();
    private final Set<List<?>> visitedViews = new HashSet<>();
    private final Set<Relation> relations = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Relation> inOrder = new ArrayList<>();

    public Usage(List<Output> outputs) {
        outputs.forEach(output ->
                visit(output.select(), output.select(), Reader.BLOCK, output.marksPartitions() ? Timed.SINK : null));
    }

    /** The declared inputs, in the order in which they are first read. */
    public List<Input> inputs() {
        return List.copyOf(inputs.values());
    }

    /** Each relation once, after those that feed it. */
    public List<Relation> relations() {
        return Collections.unmodifiableList(inOrder);
    }

    /** The steps of the spec's join and of its views', each after those that feed it. */
    public List<Join> steps() {
        return List.copyOf(steps.values());
    }

    public boolean isTable(Input input) {
        return ways(input).contains(Reader.TABLE);
    }

    /** Whether a lookup keeps the input's changes as its table. */
    public boolean isFollowedTable(Input input) {
        return ways(input).contains(Reader.FOLLOWED_TABLE);
    }

    public boolean isTableAndStream(Input input) {
        return (isTable(input) || isFollowedTable(input))
                && Set.copyOf(ways(input)).size() > 1;
    }

    public boolean isVersions(Input input) {
        return ways(input).contains(Reader.VERSIONS);
    }

    /** Whether the input enters just one step, which is then the one to filter it and to set its late rows aside. */
    public boolean entersOneStep(Input input) {
        return isTable(input)
                || isFollowedTable(input)
                || (ways(input).size() == 1
                        && !ways(input).contains(Reader.BLOCK)
                        && timedOf(input).stream().allMatch(one -> one.step() != null));
    }

    /** The bounds of the operators that go by the input's own time. */
    public List<Bound> boundsOn(Input input) {
        return timedOf(input).stream().map(Timed::bound).distinct().toList();
    }

    /** Whether the order of arrival can decide between the input's rows. */
    public boolean isOrdered(Input input) {
        return isMatched(input) || inArrivalOrder.contains(input.name());
    }

    /** Whether a step with {@code match} gets the input's rows. */
    public boolean isMatched(Input input) {
        return pairedOnce.contains(input.name()) || timedOf(input).stream().anyMatch(Timed::ordered);
    }

    /** It is NONE for all but a join's last timed step. */
    public TimeNeed timeNeed(Join step) {
        return needs.getOrDefault(step.label(), TimeNeed.NONE);
    }

    private Collection<Reader> ways(Input input) {
        return readers.getOrDefault(input.name(), Map.of()).values();
    }

    private Set<Timed> timedOf(Input input) {
        return timed.getOrDefault(input.name(), Set.of());
    }

    private void visit(Relation relation, Relation parent, Reader reader, @Nullable Timed next) {
        relation.accept(new Visit(parent, reader, next)).run();
        if (relations.add(relation)) {
            inOrder.add(relation);
        }
    }

    private static void addInputsOf(Relation rows, Set<String> names) {
        if (rows instanceof Scan scan) {
            names.add(scan.input().name());
        }
        rows.inputs().forEach(input -> addInputsOf(input, names));
    }

    /** Goes on to what feeds one relation. {@code next} is the nearest timed operator after it, if there is one. */
    private final class Visit implements Relation.Visitor<Runnable> {
        private final Relation parent;
        private final Reader reader;
        private final @Nullable Timed next;

        Visit(Relation parent, Reader reader, @Nullable Timed next) {
            this.parent = parent;
            this.reader = reader;
            this.next = next;
        }

        @Override
        public Runnable scan(Scan scan) {
            String name = scan.input().name();
            return () -> {
                inputs.putIfAbsent(name, scan.input());
                readers.computeIfAbsent(name, absent -> new IdentityHashMap<>()).put(parent, reader);
                Stream.ofNullable(next)
                        .filter(one -> one.goesByTimeOf(scan.input()))
                        .forEach(timed.computeIfAbsent(name, absent -> new LinkedHashSet<>())::add);
            };
        }

        @Override
        public Runnable dedupe(Dedupe dedupe) {
            return () -> visit(dedupe.input(), parent, reader, next);
        }

        @Override
        public Runnable view(View view) {
            Timed outside = next == null ? null : next.beyondItsJoin();
            return () -> {
                if (visitedViews.add(Arrays.asList(view.input().name(), outside))) {
                    visit(view.body(), view, Reader.BLOCK, outside);
                }
            };
        }

        @Override
        public Runnable join(Join join) {
            Bound bound = join.bound();
            Timed own = bound.needsTime() ? new Timed(bound, join.label(), false, join.match() != Match.ALL) : null;
            Reader right = switch (bound.rightRole()) {
                case STREAM -> Reader.STEP;
                case VERSIONS -> Reader.VERSIONS;
                case TABLE -> join.followsTable() ? Reader.FOLLOWED_TABLE : Reader.TABLE;
            };
            return () -> {
                if (own != null && next != null && next.step() == null && !next.isSink()) {
                    TimeNeed need =
                            next.sameWindows() && bound instanceof Bound.Window ? TimeNeed.WINDOWS : TimeNeed.ROWS;
                    needs.merge(join.label(), need, BinaryOperator.maxBy(Comparator.naturalOrder()));
                }
                // A lookup passes its rows' time on.
                visit(join.left(), join, Reader.STEP, bound instanceof Bound.Lookup ? next : own);
                visit(join.right(), join, right, own);
                if (bound.isUnbounded() && join.match() == Match.ONCE) {
                    addInputsOf(join, pairedOnce);
                }
                steps.putIfAbsent(join.label(), join);
            };
        }

        @Override
        public Runnable unnest(Unnest unnest) {
            return () -> visit(unnest.input(), unnest, Reader.BLOCK, next);
        }

        @Override
        public Runnable select(Select select) {
            return () -> visit(select.input(), select, Reader.BLOCK, next);
        }

        @Override
        public Runnable aggregate(Aggregate aggregate) {
            return () -> {
                visit(aggregate.input(), aggregate, Reader.BLOCK, of(aggregate.grouping()));
                if (aggregate.calls().stream().anyMatch(AggregateCall::goesByArrival)) {
                    addInputsOf(aggregate, inArrivalOrder);
                }
            };
        }

        @Override
        public Runnable over(Over over) {
            return () -> {
                visit(over.input(), over, Reader.BLOCK, of(over.grouping()));
                if (over.numbersRows()
                        || over.input()
                                .formulas()
                                .anyMatch(formula -> formula.expr().calls(Routine.Trait.ARRIVAL))) {
                    addInputsOf(over, inArrivalOrder);
                }
            };
        }

        @Override
        public Runnable union(Union union) {
            return () -> union.branches().forEach(branch -> visit(branch, union, Reader.BLOCK, next));
        }

        @Override
        public Runnable top(Top top) {
            return () -> {
                visit(top.input(), top, Reader.BLOCK, of(top.grouping()));
                if (top.input().formulas().anyMatch(formula -> formula.expr().calls(Routine.Trait.ARRIVAL))) {
                    addInputsOf(top, inArrivalOrder);
                }
            };
        }

        private @Nullable Timed of(Grouping grouping) {
            Bound.Window window = grouping.window();
            return switch (grouping.kind()) {
                case WINDOWS -> new Timed(Objects.requireNonNull(window), null, false, false);
                case SAME_WINDOWS -> new Timed(Objects.requireNonNull(window), null, true, false);
                // In windows, such a row has its window's last millisecond.
                case EACH ->
                    next == null || next.isSink() || window == null ? next : new Timed(window, null, true, false);
                case FRAMES -> new Timed(Timed.OWN_TIME, null, false, false);
                case CHANGELOG -> null;
            };
        }
    }
}
