package dev.joingen.support.operator.timed;

import dev.joingen.support.operator.Step;
import dev.joingen.support.state.BufferSize;
import dev.joingen.support.state.cell.Measured;
import dev.joingen.support.time.Timed;
import dev.joingen.support.time.Timing;

/** A native operator that stores the kept fields of its rows as they are. A subclass is one bound. */
public abstract class CellJoinOperator<A, B, K, L extends Timed, R extends Timed, O>
        extends StoringJoinOperator<A, B, K, L, R, L, O> {
    private static final long serialVersionUID = 1L;

    protected CellJoinOperator(Step<A, B, K, L, R, O> step, Timing timing, BufferSize bufferSize) {
        super(step, timing, bufferSize);
    }

    @Override
    protected final Measured<L> storedLefts() {
        return Measured.of(step.left().keptSerializer());
    }
}
