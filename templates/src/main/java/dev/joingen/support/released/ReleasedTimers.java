package dev.joingen.support.released;

import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManager;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.util.function.ThrowingConsumer;

/** Finds restored state of which each entry has a timer, by firing them all. */
record ReleasedTimers<K, N>(ThrowingConsumer<InternalTimer<K, N>, Exception> action) implements Triggerable<K, N> {
    /** The operator can set no timer after this. A log may set another key, so the action must read its timer's state first. */
    void fireAll(
            AbstractStreamOperator<?> operator,
            InternalTimeServiceManager<?> timers,
            String service,
            TypeSerializer<N> namespaces)
            throws Exception {
        operator.getInternalTimerService(service, namespaces, this);
        timers.advanceWatermark(Watermark.MAX_WATERMARK);
    }

    @Override
    public void onEventTime(InternalTimer<K, N> timer) throws Exception {
        action.accept(timer);
    }

    @Override
    public void onProcessingTime(InternalTimer<K, N> timer) {
        throw new IllegalStateException("no release sets a processing-time timer");
    }
}
