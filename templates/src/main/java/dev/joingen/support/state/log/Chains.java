package dev.joingen.support.state.log;

import dev.joingen.support.time.Windows;
import java.io.IOException;

/**
 * Finds entries by their key and their bucket of time. A slot has the newest entry of each chain, and that has the one before it. Nothing is
 * ever removed: a chain ends where the entries now start. Other keys and buckets may share a chain.
 */
final class Chains {
    private static final Entries.Link PREVIOUS = Entries.Link.FIRST;
    private static final Entries.Link GREATEST_TIME = Entries.Link.SECOND;

    private final Entries<?> entries;
    private final Windows buckets;
    private final Slots newest;

    /** The buckets must not overlap. */
    Chains(BlockPool blocks, Entries<?> entries, Windows buckets) throws IOException {
        this.entries = entries;
        this.buckets = buckets;
        this.newest = new Slots(blocks);
    }

    long bucketOf(long time) {
        return buckets.bucket(time);
    }

    long lastTimeOf(long bucket) {
        return buckets.firstEnd(bucket) - 1;
    }

    /** An address below the entries' start if the chain is empty. */
    long newest(int keyHash, long bucket) {
        return newest.get(newest.slotOf(keyHash, bucket));
    }

    /** An address below the entries' start at the chain's end. */
    long previous(long at) {
        return entries.get(at, PREVIOUS);
    }

    /** Of this entry and those before it in its chain. */
    long greatestTime(long at) {
        return entries.get(at, GREATEST_TIME);
    }

    void add(long at) {
        long time = entries.time(at);
        long slot = newest.slotOf(entries.keyHash(at), bucketOf(time));
        long previous = newest.get(slot);
        entries.set(at, PREVIOUS, previous);
        entries.set(at, GREATEST_TIME, previous < entries.start() ? time : Math.max(time, greatestTime(previous)));
        newest.set(slot, at);
    }

    void resizeFor(long count) throws IOException {
        if (newest.resizeFor(count)) {
            for (long at = entries.start(); at < entries.end(); at = entries.after(at)) {
                add(at);
            }
        }
    }
}
