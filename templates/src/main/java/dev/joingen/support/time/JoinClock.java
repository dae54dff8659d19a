package dev.joingen.support.time;

/** The watermarks of a join and of its two inputs. Flink does not save watermarks, so the join saves these. */
public final class JoinClock {
    private long left = Long.MIN_VALUE;
    private long right = Long.MIN_VALUE;
    private long join = Long.MIN_VALUE;

    public long watermark() {
        return join;
    }

    /** What makes a left row late. The join's watermark is the greater one only after an idle spell. */
    public long left() {
        return Math.max(left, join);
    }

    public long right() {
        return Math.max(right, join);
    }

    public void advanceLeft(long watermark) {
        left = Math.max(left, watermark);
        join = Math.max(join, Math.min(left, right));
    }

    public void advanceRight(long watermark) {
        right = Math.max(right, watermark);
        join = Math.max(join, Math.min(left, right));
    }

    /**
     * Takes Flink's combined watermark, which leaves out an idle input. Once the other input has finished, that would
     * be the end of time, and every row of the idle one would be late.
     */
    public void advanceCombined(long watermark) {
        if (left != Long.MAX_VALUE && right != Long.MAX_VALUE) {
            join = Math.max(join, watermark);
        }
    }

    /** The watermark of the input that has got further, leaving out one that has finished. */
    public long furthest() {
        return Math.max(join, Math.max(left == Long.MAX_VALUE ? join : left, right == Long.MAX_VALUE ? join : right));
    }

    /** Moves the join's time without its inputs. */
    public void advanceAlone(long watermark) {
        join = Math.max(join, watermark);
    }

    Checkpoint save(int subtask, int parallelism) {
        return new Checkpoint(subtask, parallelism, left, right, join);
    }

    void restore(Checkpoint saved) {
        left = Math.max(left, saved.left());
        right = Math.max(right, saved.right());
        join = Math.max(join, saved.join());
    }

    /** One subtask's entry in the operator's state. That of state format 1 has a further number, which is not needed. */
    record Checkpoint(int subtask, int parallelism, long left, long right, long join) {
        static Checkpoint of(long[] saved) {
            return new Checkpoint((int) saved[0], (int) saved[1], saved[2], saved[3], saved[4]);
        }

        long[] toArray() {
            return new long[] {subtask, parallelism, left, right, join};
        }

        /** After a rescale, a subtask may have any other's keys, so it takes the greatest of all values. */
        boolean concerns(int subtask, int parallelism) {
            return parallelism != this.parallelism || subtask == this.subtask;
        }
    }
}
