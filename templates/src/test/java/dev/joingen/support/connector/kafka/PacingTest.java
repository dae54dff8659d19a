package dev.joingen.support.connector.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

/** Which of a job's readers wait for which. */
class PacingTest {
    private static final long END = 10_000_000;

    private final PaceGroup group = new PaceGroup();
    private long nanos;

    /** The reader has one partition, which it has read from the start. */
    private boolean waits(String reader, long offset, long time) {
        ReaderProgress.Position at =
                new ReaderProgress.Position(new TopicPartition(reader, 0), offset, Long.MAX_VALUE, time);
        return group.waits(reader, new ReaderProgress(offset, List.of(at)), partition -> END, nanos);
    }

    @Test
    void aReaderWaitsOnceItIsFarAheadUntilTheOtherCatchesUp() {
        assertThat(waits("slow", 10, 100)).isFalse();
        assertThat(waits("fast", 1_000, 100)).isFalse();
        assertThat(waits("fast", 1_000 + PaceGroup.LEAD, 200)).isFalse();
        assertThat(waits("fast", 2_000 + PaceGroup.LEAD, 300)).isTrue();
        assertThat(waits("slow", 5_000_000, 150)).isFalse();
        assertThat(waits("fast", 2_000 + PaceGroup.LEAD, 300)).isTrue();
        assertThat(waits("slow", 6_000_000, 200)).isFalse();
        assertThat(waits("fast", 2_000 + PaceGroup.LEAD, 300)).isFalse();
    }

    @Test
    void nobodyWaitsForAReaderThatIsUpToDate() {
        waits("slow", END - PaceGroup.BACKLOG, 100);
        waits("fast", 0, 200);
        assertThat(waits("fast", 2 * PaceGroup.LEAD, 300)).isFalse();
    }

    @Test
    void norForAPartitionThatHasStoppedDelivering() {
        waits("slow", 10, 100);
        waits("fast", 0, 200);
        assertThat(waits("fast", 2 * PaceGroup.LEAD, 300)).isTrue();
        nanos += PaceGroup.PATIENCE.toNanos();
        waits("slow", 10, 100);
        assertThat(waits("fast", 2 * PaceGroup.LEAD, 300)).isFalse();
    }
}
