package dev.joingen.check;

import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Span;
import dev.joingen.model.Bound;
import dev.joingen.model.JoinType;
import dev.joingen.model.Match;
import dev.joingen.relation.Join;
import dev.joingen.relation.Relation;
import dev.joingen.spec.Spec;

/** What {@code match} and {@code emit} ask of a step. */
record ResultRules(Diagnostics diagnostics, Spec.Step written, Join step) {
    /** Whether an unbounded join of these never takes a result back. */
    static boolean canAppend(JoinType type, Relation left, Relation right) {
        return (type == JoinType.INNER || type == JoinType.SEMI)
                && !left.traits().changes()
                && !right.traits().changes();
    }

    void check() {
        if (step.match() != Match.ALL) {
            checkMatch(written.matchSpan());
        }
        switch (written.emit()) {
            case USUAL -> {}
            case APPEND -> checkAppend(written.emitSpan());
            case EARLY -> checkEarly(written.emitSpan());
        }
    }

    private void checkMatch(Span span) {
        Bound bound = step.bound();
        boolean once = step.match() == Match.ONCE;
        if (step.match() == Match.NEAREST && !(bound instanceof Bound.Interval)) {
            diagnostics.error(span, "match: nearest is for interval joins");
        } else if (once && bound.isUnbounded()) {
            checkOnceWithoutBound(span);
        } else if (!(bound instanceof Bound.Window || bound instanceof Bound.Interval)) {
            diagnostics.error(span, "match is for window and interval joins", "an unbounded join takes match: once");
        } else if (!step.type().showsRight() || (!once && step.type().padsLeft())) {
            diagnostics.error(
                    span,
                    "match: " + step.match() + " cannot be a " + step.type() + " join",
                    once ? "it can be inner, left, right or full" : "it can be inner or left");
        } else if (once) {
            requireFirstStep(span);
        }
    }

    private void checkOnceWithoutBound(Span span) {
        if (step.type() != JoinType.INNER) {
            diagnostics.error(
                    span,
                    "without a bound, no row is ever known to stay alone, so match: once cannot be a " + step.type()
                            + " join",
                    "make it inner, or use an interval");
        } else if (!canAppend(step.type(), step.left(), step.right())) {
            diagnostics.error(span, "match: once takes rows that only append, and " + changing() + " changes");
        } else {
            requireFirstStep(span);
        }
    }

    private void requireFirstStep(Span span) {
        if (step.number() > 1) {
            diagnostics.error(
                    span,
                    "match: once takes the left rows in their order, which an earlier step's results do not have",
                    "put this step first");
        }
    }

    private void checkAppend(Span span) {
        if (!step.bound().isUnbounded()) {
            diagnostics.error(
                    span, "emit: append is for unbounded joins", "remove it: this bound takes nothing back by itself");
        } else if (step.type() != JoinType.INNER && step.type() != JoinType.SEMI) {
            diagnostics.error(
                    span,
                    "a partner takes back the row that had none, so emit: append cannot be a " + step.type() + " join",
                    "it can be inner or semi");
        } else if (!canAppend(step.type(), step.left(), step.right())) {
            diagnostics.error(
                    span,
                    "emit: append takes rows that only append, and " + changing() + " changes",
                    "remove emit, or read a changelog's events with events: [insert]");
        }
    }

    private void checkEarly(Span span) {
        if (!(step.bound() instanceof Bound.Interval)
                || !(step.type().padsLeft() || step.type().padsRight())) {
            diagnostics.error(span, "emit: early is for left, right and full interval joins");
        } else if (step.match() != Match.ALL) {
            diagnostics.error(span, "match: " + step.match() + " waits for the watermark, so it cannot emit early");
        }
    }

    private String changing() {
        if (step.right().traits().changes()) {
            return step.rightInput().name();
        }
        return step.left() instanceof Join
                ? "the result so far"
                : step.left().traits().first().name();
    }
}
