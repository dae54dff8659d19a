package dev.joingen.support.state.log;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/**
 * Addresses of entries by their hash, in {@link BlockPool}. A hash's first bits choose a segment, which is one block with open addressing. A full
 * segment is split in two, so the index grows without ever pausing for long.
 */
final class HashIndex {
    /** An address, and then its hash. */
    private static final int SLOT_BYTES = Long.BYTES + Integer.BYTES;

    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private final BlockPool blocks;
    private final int capacity;

    /** By the first {@link #bits} of a hash. A segment that goes by fewer is at several neighbouring places. */
    private Segment[] directory;

    private int bits;

    HashIndex(BlockPool blocks) throws IOException {
        this.blocks = blocks;
        this.capacity = blocks.size() / SLOT_BYTES;
        this.directory = new Segment[] {new Segment(0)};
    }

    /** The address with this hash that passes the test, or {@link Entries#NONE}. */
    long find(int hash, LongPredicate test) {
        Segment segment = directory[placeOf(hash)];
        for (int slot = homeOf(hash); ; slot = after(slot)) {
            long address = segment.address(slot);
            if (address == Entries.NONE || (segment.hash(slot) == hash && test.test(address))) {
                return address;
            }
        }
    }

    void add(int hash, long address) throws IOException {
        while (directory[placeOf(hash)].count >= capacity - capacity / 4) {
            split(hash);
        }
        directory[placeOf(hash)].add(hash, address);
    }

    /** The old address must be in the index. */
    void replace(int hash, long old, long address) {
        Segment segment = directory[placeOf(hash)];
        segment.set(segment.slotOf(hash, old), hash, address);
    }

    /** The address must be in the index. */
    void remove(int hash, long address) {
        Segment segment = directory[placeOf(hash)];
        segment.vacate(segment.slotOf(hash, address));
    }

    /** Gives back its blocks, after which it cannot be used. */
    void release() {
        Stream.of(directory).distinct().forEach(segment -> blocks.release(segment.slots));
    }

    private void split(int hash) throws IOException {
        Segment full = directory[placeOf(hash)];
        if (full.depth == bits) {
            Segment[] doubled = new Segment[2 * directory.length];
            Arrays.setAll(doubled, place -> directory[place / 2]);
            directory = doubled;
            bits++;
        }
        int places = 1 << (bits - full.depth);
        int first = placeOf(hash) & -places;
        Arrays.fill(directory, first, first + places / 2, new Segment(full.depth + 1));
        Arrays.fill(directory, first + places / 2, first + places, new Segment(full.depth + 1));
        for (int slot = 0; slot < capacity; slot++) {
            if (full.address(slot) != Entries.NONE) {
                directory[placeOf(full.hash(slot))].add(full.hash(slot), full.address(slot));
            }
        }
        blocks.release(full.slots);
    }

    private int placeOf(int hash) {
        return (int) (Integer.toUnsignedLong(hash) >>> (Integer.SIZE - bits));
    }

    private int homeOf(int hash) {
        return (int) ((Integer.toUnsignedLong(hash * GOLDEN_RATIO) * capacity) >>> Integer.SIZE);
    }

    private int after(int slot) {
        return slot + 1 == capacity ? 0 : slot + 1;
    }

    private int distance(int from, int to) {
        return to >= from ? to - from : to + capacity - from;
    }

    private final class Segment {
        final ByteBuffer slots = blocks.takeForIndex();

        /** How many first bits its hashes share. */
        final int depth;

        int count;

        Segment(int depth) throws IOException {
            this.depth = depth;
            for (int slot = 0; slot < capacity; slot++) {
                set(slot, 0, Entries.NONE);
            }
        }

        long address(int slot) {
            return slots.getLong(slot * SLOT_BYTES);
        }

        int hash(int slot) {
            return slots.getInt(slot * SLOT_BYTES + Long.BYTES);
        }

        void set(int slot, int hash, long address) {
            slots.putLong(slot * SLOT_BYTES, address);
            slots.putInt(slot * SLOT_BYTES + Long.BYTES, hash);
        }

        int slotOf(int hash, long address) {
            int slot = homeOf(hash);
            while (address(slot) != address) {
                slot = after(slot);
            }
            return slot;
        }

        void add(int hash, long address) {
            set(slotOf(hash, Entries.NONE), hash, address);
            count++;
        }

        /** Moves back the addresses that a search would no longer reach across the gap. */
        void vacate(int vacant) {
            int gap = vacant;
            for (int slot = after(gap); address(slot) != Entries.NONE; slot = after(slot)) {
                if (distance(homeOf(hash(slot)), slot) >= distance(gap, slot)) {
                    set(gap, hash(slot), address(slot));
                    gap = slot;
                }
            }
            set(gap, 0, Entries.NONE);
            count--;
        }
    }
}
