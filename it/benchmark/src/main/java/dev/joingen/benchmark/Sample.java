package dev.joingen.benchmark;

/**
 * What one run measured.
 *
 * @param checkpointBytes the whole state of the checkpoint after the last row
 * @param longestPauseMillis the longest that a task stopped to take its part of a checkpoint
 */
public record Sample(
        long rows,
        double cpuSeconds,
        double seconds,
        long checkpoints,
        long checkpointBytes,
        long longestPauseMillis,
        long checksum) {
    double rowsPerCpuSecond() {
        return rows / cpuSeconds;
    }

    double rowsPerSecond() {
        return rows / seconds;
    }
}
