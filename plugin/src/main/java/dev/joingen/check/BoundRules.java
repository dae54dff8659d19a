package dev.joingen.check;

import static java.util.stream.Collectors.joining;

import dev.joingen.check.expr.Field;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Hints;
import dev.joingen.diagnostic.Span;
import dev.joingen.spec.Bound;
import dev.joingen.spec.Endpoint;
import dev.joingen.spec.JoinType;
import dev.joingen.spec.Strategy;
import dev.joingen.spec.Type;
import dev.joingen.spec.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What each bound asks of a step's type, its inputs and the steps before it. */
final class BoundRules {
    private static final Set<JoinType> LEFT_DRIVEN =
            EnumSet.of(JoinType.INNER, JoinType.LEFT, JoinType.SEMI, JoinType.ANTI);

    private final Inputs inputs;
    private final Diagnostics diagnostics;
    private final Step step;
    private final Bound bound;
    private final Span span;
    private final List<Step> before;

    /** The span is that of the bound. */
    BoundRules(Inputs inputs, Diagnostics diagnostics, Step step, Span span, List<Step> before) {
        this.inputs = inputs;
        this.diagnostics = diagnostics;
        this.step = step;
        this.bound = step.bound();
        this.span = span;
        this.before = before;
    }

    void check() {
        if ((bound instanceof Bound.Temporal || bound instanceof Bound.Lookup) && !LEFT_DRIVEN.contains(step.type())) {
            diagnostics.error(
                    span,
                    article() + " join cannot be a " + step.type() + " join",
                    "it can be inner, left, semi or anti");
        }
        Input first = step.left().get(0);
        if (before.isEmpty()) {
            checkStream(first, bound instanceof Bound.Unbounded);
        }
        if (bound instanceof Bound.Lookup lookup) {
            new LookupRules(diagnostics, step, lookup, span).check();
        } else {
            checkStream(step.right(), bound instanceof Bound.Unbounded || bound instanceof Bound.Temporal);
        }
        if (bound.needsTime()) {
            requireTime(step.right());
            if (before.stream().allMatch(earlier -> earlier.bound() instanceof Bound.Lookup)) {
                requireTime(first);
            }
            checkAfterEarlierSteps();
        }
        if (bound instanceof Bound.Interval interval && interval.of() != null) {
            checkOrigin(interval.of());
        } else if (bound instanceof Bound.Temporal) {
            checkVersionKey();
        } else if (bound instanceof Bound.Unbounded unbounded) {
            checkTtl(unbounded);
        }
    }

    private void checkStream(Input input, boolean mayChange) {
        if (input.isChanging() && !mayChange) {
            diagnostics.error(
                    input.span(),
                    input.name() + " is a changing input, which " + article() + " join cannot take here",
                    "use an unbounded join, or have it on the right of a temporal one");
        }
        if (input.source() != null && input.source().kind() == Endpoint.Kind.JDBC) {
            diagnostics.error(
                    input.source().span(),
                    "a jdbc source is a table to look rows up in",
                    "have it on the right of a lookup");
        }
    }

    private void requireTime(Input input) {
        if (input.time() == null && inputs.isSound(input)) {
            String field = input.fields().stream()
                    .filter(one -> one.type() == Type.Simple.TIMESTAMP)
                    .map(Field::name)
                    .findFirst()
                    .orElse("a timestamp field");
            diagnostics.error(
                    input.span(),
                    input.name() + " needs a time for " + article() + " join",
                    "such as time: {field: " + field + ", delay: 5s}");
        }
    }

    private void checkAfterEarlierSteps() {
        if (before.stream().anyMatch(earlier -> earlier.bound() instanceof Bound.Unbounded)) {
            diagnostics.error(
                    span,
                    article() + " step needs time, which the result of an unbounded one has lost",
                    "put this step first");
            return;
        }
        Bound previous = before.isEmpty() ? null : before.get(before.size() - 1).bound();
        if (bound instanceof Bound.Window
                && previous instanceof Bound.Window
                && (!bound.equals(previous) || bound instanceof Bound.Session)) {
            diagnostics.error(span, "window steps in a row must have the same window, and it cannot be a session");
        }
        before.stream()
                .filter(earlier -> earlier.bound().needsTime())
                .reduce((a, b) -> b)
                .ifPresent(this::checkKeepsTime);
    }

    /** Some stock operators emit rows behind their watermark by a distance that has no bound. */
    private void checkKeepsTime(Step earlier) {
        boolean outerSql = earlier.strategy() == Strategy.SQL
                && earlier.bound() instanceof Bound.Interval
                && earlier.type() != JoinType.INNER;
        if (outerSql || (earlier.bound() instanceof Bound.Session && earlier.strategy() != Strategy.NATIVE)) {
            diagnostics.error(
                    earlier.span(),
                    "on the strategy " + earlier.strategy() + ", rows of this step would be late for the " + bound.key()
                            + " step after it",
                    "these can run it: native");
        }
    }

    private void checkOrigin(Value.Text of) {
        List<String> timed = step.timedLeft(before).stream().map(Input::name).toList();
        if (before.isEmpty()) {
            diagnostics.error(
                    of.span(), "of is for a later step of a chain", "here the interval is measured from left");
        } else if (!timed.contains(of.text())) {
            diagnostics.error(
                    of.span(),
                    "the interval cannot be measured from '" + of.text() + "'",
                    Hints.choose(of.text(), timed));
        }
    }

    private void checkVersionKey() {
        Input right = step.right();
        if (right.dedupe() != null) {
            diagnostics.error(
                    right.span(),
                    right.name() + " holds versions, and dedupe would drop the late ones, which a temporal join keeps",
                    "remove dedupe: a repeated version changes nothing");
        }
        if (!right.primaryKey().isEmpty() && !step.keys().isEmpty() && !step.isOnPrimaryKey(right)) {
            diagnostics.error(
                    step.keys().get(0).right().span(),
                    "the versions of " + right.name()
                            + " are those of its primary_key, so the keys must be exactly that",
                    "it is " + right.primaryKey().stream().map(Field::name).collect(joining(", ")));
        }
    }

    private void checkTtl(Bound.Unbounded unbounded) {
        List<String> left = step.left().stream().map(Input::name).toList();
        List<String> all =
                Stream.concat(left.stream(), Stream.of(step.right().name())).toList();
        List<String> named = new ArrayList<>();
        for (Bound.Ttl ttl : unbounded.ttl()) {
            if (ttl.input() == null) {
                return;
            }
            named.add(ttl.input().text());
            if (!all.contains(ttl.input().text())) {
                diagnostics.error(
                        ttl.input().span(),
                        "this step has no input '" + ttl.input().text() + "'",
                        Hints.choose(ttl.input().text(), all));
                return;
            }
        }
        if (!named.contains(step.right().name()) || Collections.disjoint(named, left)) {
            String missing = named.contains(step.right().name())
                    ? left.get(0)
                    : step.right().name();
            diagnostics.error(span, "the ttl of " + missing + " is missing", "give a duration, or forever");
        }
    }

    private String article() {
        return (bound instanceof Bound.Interval || bound instanceof Bound.Unbounded ? "an " : "a ") + bound.key();
    }
}
