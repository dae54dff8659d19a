package dev.joingen.benchmark;

/**
 * What one run measured.
 *
 * @param checkpointBytes the whole state of the checkpoint after the last row
 * @param longestPauseMillis the longest that a task stopped to take its part of a checkpoint
 * @param restoreMillis from the start of a restored job until all its tasks run, or 0
 */
public record Sample(
        long rows,
        double cpuSeconds,
        double seconds,
        long checkpoints,
        long checkpointBytes,
        long longestPauseMillis,
        long restoreMillis,
        long checksum) {
    double rowsPerCpuSecond() {
        return rows / cpuSeconds;
    }

    double rowsPerSecond() {
        return rows / seconds;
    }
}
