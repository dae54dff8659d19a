package dev.joingen.support.operator.interval;

import dev.joingen.support.operator.Step;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.log.QueueingTimeline;
import dev.joingen.support.time.Timed;

/** What the interval joins share in which a left row picks one match. They go through the rows of both inputs in time order. */
abstract class QueueingOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends IntervalBoundOperator<A, B, K, L, R, O> {
    private static final long serialVersionUID = 1L;

    /** How long after its time a left row is answered at the latest, and a right row can no longer be picked. */
    final long leftLife;

    final long rightLife;

    transient QueueingTimeline<K, L> lefts;
    transient QueueingTimeline<K, R> rights;

    QueueingOperator(Step<A, B, K, L, R, O> step, long from, long to, long holdBack, BufferSize bufferSize) {
        super(step, from, to, holdBack, bufferSize);
        this.leftLife = Math.max(0, to);
        this.rightLife = leftLife - from;
    }

    @Override
    public void open() throws Exception {
        super.open();
        lefts = new QueueingTimeline<>(this, "left", step.left().keptSerializer(), blocks());
        rights = new QueueingTimeline<>(this, "right", step.right().keptSerializer(), blocks());
        onLogsOpened(lefts, leftLife, rights, rightLife);
    }

    @Override
    protected final void left(K key, L row) throws Exception {
        lefts.add(key, row, false);
    }

    @Override
    protected final void right(K key, R row) throws Exception {
        rights.add(key, row, false);
    }
}
