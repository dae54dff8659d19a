package dev.joingen.support.operator;

import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** An operator that sets Flink's current key itself, when it needs keyed state. A row with a NULL key has none. */
public abstract class SelfKeyedOperator<O> extends AbstractStreamOperator<O> {
    private static final long serialVersionUID = 1L;

    @Override
    @SuppressWarnings("rawtypes")
    public final void setKeyContextElement1(StreamRecord record) {}

    @Override
    @SuppressWarnings("rawtypes")
    public final void setKeyContextElement2(StreamRecord record) {}

    @Override
    public final boolean hasKeyContext1() {
        return false;
    }

    @Override
    public final boolean hasKeyContext2() {
        return false;
    }
}
