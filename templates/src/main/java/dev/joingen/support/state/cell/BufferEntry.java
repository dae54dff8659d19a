package dev.joingen.support.state.cell;

/** What a {@code Buffer} holds: one key's state in one bucket. */
public abstract class BufferEntry<K> {
    private final K key;
    private final long bucket;
    final int hash;

    /** Its place in the ring of {@code BufferIndex}. */
    int seat;

    boolean used = true;
    long footprint;

    protected BufferEntry(K key, long bucket) {
        this.key = key;
        this.bucket = bucket;
        this.hash = hash(key, bucket);
    }

    public final K key() {
        return key;
    }

    public final long bucket() {
        return bucket;
    }

    /** A key's neighbouring buckets, which a join looks at together, share a line of the processor's cache. */
    static int hash(Object key, long bucket) {
        int mixed = (key.hashCode() + Long.hashCode(bucket >> 3) * 0x632BE5AB) * 0x9E3779B9;
        return (mixed ^ (mixed >>> 15)) + (int) (bucket & 7);
    }
}
