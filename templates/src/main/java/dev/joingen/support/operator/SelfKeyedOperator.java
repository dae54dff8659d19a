package dev.joingen.support.operator;

import dev.joingen.support.state.StateFormat;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** An operator that sets Flink's current key itself, when it needs keyed state. A row with a NULL key has none. */
public abstract class SelfKeyedOperator<O> extends AbstractStreamOperator<O> {
    private static final long serialVersionUID = 1L;

    private transient @Nullable AutoCloseable resource;
    private transient boolean restoresRelease;

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        super.initializeState(context);
        restoresRelease = StateFormat.restoresRelease(context);
    }

    /** Whether it goes on from the state of an earlier release, which must then be moved into today's stores. */
    public final boolean restoresRelease() {
        return restoresRelease;
    }

    /** For the operator's one resource, such as the memory of its logs. */
    protected final <T extends AutoCloseable> T closedWithOperator(T opened) {
        resource = opened;
        return opened;
    }

    @Override
    public void close() throws Exception {
        IOUtils.closeAll(super::close, resource);
    }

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
