package dev.joingen.support.connector.file;

import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.streaming.api.functions.sink.filesystem.PartFileInfo;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.CheckpointRollingPolicy;

/** When a part file is closed: at a size, or some time after it was begun. A file whose format cannot be resumed is also closed at each checkpoint. */
record Rolling(long bytes, Duration every) implements Serializable {
    static final Rolling USUAL = new Rolling(MemorySize.ofMebiBytes(128).getBytes(), Duration.ofMinutes(15));
    static final Rolling NO_LIMITS = new Rolling(Long.MAX_VALUE, Duration.ofMillis(Long.MAX_VALUE));

    private static final Duration LONGEST_CHECK = Duration.ofSeconds(10);

    long checkMillis() {
        return Math.min(every.toMillis(), LONGEST_CHECK.toMillis());
    }

    <T> CheckpointRollingPolicy<T, String> acrossCheckpoints() {
        return new Policy<>(this, false);
    }

    <T> CheckpointRollingPolicy<T, String> betweenCheckpoints() {
        return new Policy<>(this, true);
    }

    /** A file that was open in a snapshot gets no further row after the restore, since the columns or the format may have changed. */
    private static final class Policy<T> extends CheckpointRollingPolicy<T, String> {
        private static final long serialVersionUID = 1L;

        private final Rolling limits;
        private final boolean atCheckpoints;
        private final transient long taskStart = System.currentTimeMillis();

        Policy(Rolling limits, boolean atCheckpoints) {
            this.limits = limits;
            this.atCheckpoints = atCheckpoints;
        }

        /** Each task deserializes its own copy as it starts. */
        private Object readResolve() {
            return new Policy<T>(limits, atCheckpoints);
        }

        private boolean isResumed(PartFileInfo<String> file) {
            return file.getCreationTime() < taskStart;
        }

        @Override
        public boolean shouldRollOnCheckpoint(PartFileInfo<String> file) {
            return atCheckpoints || isResumed(file);
        }

        /** Asking a file for its size can cost a system call. */
        @Override
        public boolean shouldRollOnEvent(PartFileInfo<String> file, T row) throws IOException {
            return isResumed(file) || (limits.bytes() < Long.MAX_VALUE && file.getSize() > limits.bytes());
        }

        @Override
        public boolean shouldRollOnProcessingTime(PartFileInfo<String> file, long now) {
            return now - file.getCreationTime() >= limits.every().toMillis();
        }
    }
}
