package dev.joingen.support.state.log;

import java.io.IOException;

/** A hash table with the address of one entry in each slot. What leads on from there to the slot's other entries is in their headers. */
final class Slots {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    /** A smaller table is not worth shrinking. */
    private static final int BITS_OF_A_LARGE_TABLE = 20;

    private final BlockPool blocks;
    private PagedBytes addresses;
    private int bits;

    Slots(BlockPool blocks) throws IOException {
        this.blocks = blocks;
        this.addresses = blocks.newPagesForIndex();
        this.bits = Integer.numberOfTrailingZeros(blocks.size() / Long.BYTES);
        clear();
    }

    long slotOf(int keyHash, long bucket) {
        long mixed = (keyHash * GOLDEN_RATIO + bucket) * GOLDEN_RATIO;
        long hash = (mixed ^ (mixed >>> 32)) * GOLDEN_RATIO;
        return hash >>> (Long.SIZE - bits);
    }

    long get(long slot) {
        return addresses.getLong(slot * Long.BYTES);
    }

    void set(long slot, long address) {
        addresses.putLong(slot * Long.BYTES, address);
    }

    /** Keeps the table's size in step with the number of entries. Returns whether it has changed, and so is empty now. */
    boolean resizeFor(long count) throws IOException {
        if (count <= 1L << bits && (bits <= BITS_OF_A_LARGE_TABLE || count >= 1L << (bits - 5))) {
            return false;
        }
        bits = Math.max(Math.min(bits, BITS_OF_A_LARGE_TABLE), Long.SIZE + 1 - Long.numberOfLeadingZeros(count));
        clear();
        return true;
    }

    void clear() throws IOException {
        addresses.releaseBelow(Long.MAX_VALUE);
        addresses = blocks.newPagesForIndex();
        long length = (long) Long.BYTES << bits;
        addresses.extendTo(length);
        byte[] zeros = new byte[blocks.size()];
        for (long address = 0; address < length; address += zeros.length) {
            addresses.put(address, zeros, zeros.length);
        }
    }
}
