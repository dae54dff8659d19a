package dev.joingen.support.state.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.flink.util.function.SupplierWithException;

/** Bytes at addresses that only grow, in {@link BlockPool}. A number's address must be a multiple of its size. */
final class PagedBytes {
    private final BlockPool blocks;
    private final SupplierWithException<ByteBuffer, IOException> newBlock;
    private final int shift;
    private final int mask;

    /** The blocks from {@link #first} up to {@link #end}, each at its number modulo the length. */
    private ByteBuffer[] ring = new ByteBuffer[4];

    private long first;
    private long end;

    /** No block below this one is on the heap. */
    private long firstOnHeap;

    PagedBytes(BlockPool blocks, SupplierWithException<ByteBuffer, IOException> newBlock) {
        this.blocks = blocks;
        this.newBlock = newBlock;
        this.shift = Integer.numberOfTrailingZeros(blocks.size());
        this.mask = blocks.size() - 1;
    }

    /** Makes the addresses below this one usable. */
    void extendTo(long address) throws IOException {
        while (end << shift < address) {
            if (end - first == ring.length) {
                ByteBuffer[] larger = new ByteBuffer[2 * ring.length];
                for (long number = first; number < end; number++) {
                    larger[(int) number & (larger.length - 1)] = ring[(int) number & (ring.length - 1)];
                }
                ring = larger;
            }
            ring[(int) end & (ring.length - 1)] = newBlock.get();
            end++;
        }
    }

    /** Gives back the blocks that are wholly below the address. */
    void releaseBelow(long address) {
        for (; first < Math.min(end, address >>> shift); first++) {
            blocks.release(ring[(int) first & (ring.length - 1)]);
        }
    }

    /** Moves the oldest block that is on the heap into one of the file, and returns the one that is free then: the given one if there is none. */
    ByteBuffer exchangeForHeap(ByteBuffer inFile) {
        for (firstOnHeap = Math.max(firstOnHeap, first); firstOnHeap < end; firstOnHeap++) {
            int place = (int) firstOnHeap & (ring.length - 1);
            ByteBuffer block = ring[place];
            if (!block.isDirect()) {
                ring[place] = inFile.put(0, block, 0, block.capacity());
                return block;
            }
        }
        return inFile;
    }

    private ByteBuffer blockOf(long address) {
        return ring[(int) (address >>> shift) & (ring.length - 1)];
    }

    boolean isOnHeap(long address) {
        return !blockOf(address).isDirect();
    }

    long getLong(long address) {
        return blockOf(address).getLong((int) address & mask);
    }

    void putLong(long address, long value) {
        blockOf(address).putLong((int) address & mask, value);
    }

    int getInt(long address) {
        return blockOf(address).getInt((int) address & mask);
    }

    void putInt(long address, int value) {
        blockOf(address).putInt((int) address & mask, value);
    }

    void get(long address, byte[] target, int length) {
        for (int done = 0, part; done < length; done += part) {
            int offset = (int) (address + done) & mask;
            part = Math.min(length - done, mask + 1 - offset);
            blockOf(address + done).get(offset, target, done, part);
        }
    }

    void put(long address, byte[] source, int length) {
        for (int done = 0, part; done < length; done += part) {
            int offset = (int) (address + done) & mask;
            part = Math.min(length - done, mask + 1 - offset);
            blockOf(address + done).put(offset, source, done, part);
        }
    }
}
