package dev.joingen.support.state.log;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.state.KeyedEntry;
import dev.joingen.support.time.Timed;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Goes through a log's rows of one key within a span of time, in no particular order. Only those that its headers let pass are decoded. */
public final class Search<K, T extends Timed> {
    private final Entries<KeyedEntry<K, T>> entries;
    private final Chains chains;
    private final RowLog<K, T> log;

    private @Nullable K key;
    private int keyHash;
    private long last;
    private boolean skipsMatched;

    /** The part of the span that is in the current bucket. */
    private long from;

    private long to;
    private long next;
    private long current;

    Search(RowLog<K, T> log, Chains chains) {
        this.entries = log.entries;
        this.chains = chains;
        this.log = log;
    }

    /** Both ends of the span are inclusive. */
    public void begin(K wanted, long firstTime, long lastTime, boolean onlyUnmatched) {
        key = wanted;
        keyHash = wanted.hashCode();
        last = lastTime;
        skipsMatched = onlyUnmatched;
        enterBucketAt(firstTime);
    }

    private void enterBucketAt(long time) {
        long bucket = chains.bucketOf(time);
        from = time;
        to = Math.min(last, chains.lastTimeOf(bucket));
        next = chains.newest(keyHash, bucket);
    }

    /** Null if there are no more. */
    public @Nullable T next() throws IOException {
        while (true) {
            while (next >= entries.start() && chains.greatestTime(next) >= from) {
                current = next;
                next = chains.previous(current);
                KeyedEntry<K, T> entry = isCandidate(current) ? entries.decode(current) : null;
                if (entry != null && entry.key().equals(key)) {
                    return requireNonNull(entry.value());
                }
            }
            if (to == last) {
                return null;
            }
            enterBucketAt(to + 1);
        }
    }

    private boolean isCandidate(long at) {
        long time = entries.time(at);
        return entries.keyHash(at) == keyHash && time >= from && time <= to && !(skipsMatched && entries.isMarked(at));
    }

    /** Of the row that {@link #next} has just given. */
    long address() {
        return current;
    }

    /** Whether the row that {@link #next} has just given has matched before. */
    public boolean isMatched() {
        return entries.isMarked(current);
    }

    /** For the row that {@link #next} has just given. */
    public void markMatched() {
        log.markMatched(current);
    }
}
