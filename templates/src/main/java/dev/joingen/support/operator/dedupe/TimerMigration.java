package dev.joingen.support.operator.dedupe;

import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.InternalTimeServiceManager;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;

/** Finds restored state of which each entry has a timer, by firing them all. A log may set another key, so a timer's state is to be read first. */
abstract class TimerMigration implements Triggerable<String, VoidNamespace> {
    private final String timerService;

    TimerMigration(String timerService) {
        this.timerService = timerService;
    }

    /** The operator can set no timer after this. */
    final void run(AbstractStreamOperator<?> operator, InternalTimeServiceManager<?> timers) throws Exception {
        operator.getInternalTimerService(timerService, VoidNamespaceSerializer.INSTANCE, this);
        timers.advanceWatermark(Watermark.MAX_WATERMARK);
    }

    @Override
    public final void onProcessingTime(InternalTimer<String, VoidNamespace> timer) {
        throw new IllegalStateException("no processing-time timer was set");
    }
}
