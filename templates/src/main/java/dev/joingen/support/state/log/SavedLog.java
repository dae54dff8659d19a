package dev.joingen.support.state.log;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.serial.Wire;
import dev.joingen.support.state.PackedLists;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.base.ListSerializer;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;

/**
 * A log as keyed state has it. Each write is a <em>generation</em>, with a page for each key group. A page has the group's new rows, and
 * the new marks of its rows, be they new or older. It is written once, and deleted whole when the log has dropped its generation.
 * All of a group is filed under one of its keys, so a rescale moves it with the rest of them. The expiry time is stored there too, because
 * pages still contain expired rows.
 */
final class SavedLog<K, E> {
    /** The most that keyed state lags behind, and so about the most that a checkpoint has to write at its barrier. */
    static final long MOST_UNSAVED_BYTES = 16 << 20;

    /** A row's id is its generation's, followed by so many bits for its place in its page. */
    private static final int PLACE_BITS = 20;

    private final AbstractStreamOperator<?> operator;
    private final String nameOfExpiry;
    private final Entries<E> entries;
    private final Function<E, K> keyOf;
    private final Mark meaning;
    private final long allowedLag;
    private final int keyGroups;
    private final PackedLists<K, List<E>> rows;

    /** By generation. Every page has an entry here, so that a restore can list them without reading their rows. */
    private final MapState<Long, byte[]> marks;

    private final PackedLists<K, Long> expiry;
    private final Map<Integer, Group<K>> groups = new HashMap<>();
    private final Deque<Generation> generations = new ArrayDeque<>();
    private long lastGeneration;
    private long restoredExpiry = Long.MIN_VALUE;
    private long end;
    private long rowsInPages;

    /** The addresses of the saved rows that were marked since the last write. */
    private LongStream.Builder newMarks = LongStream.builder();

    private long newMarkCount;

    /** What a mark says of its row. */
    enum Mark {
        MATCHED,
        REMOVED
    }

    /** Takes a restored row, and returns its address, or {@link Entries#NONE} if it has expired. */
    interface Appender<E> {
        long append(E entry, boolean marked, long expiredThrough) throws IOException;
    }

    /** Its rows are the log's up to the address {@code end}. */
    private record Generation(long id, long end, BitSet groups, long rows) {}

    /** A key group that has pages. */
    private static final class Group<K> {
        final K filedUnder;
        int pages;
        long expiredThrough = Long.MIN_VALUE;
        boolean hasSavedExpiry;

        Group(K filedUnder) {
            this.filedUnder = filedUnder;
        }
    }

    private static final class NewPage {
        final DataOutputSerializer rows = new DataOutputSerializer(256);
        final LongStream.Builder marks = LongStream.builder();
        int count;
    }

    SavedLog(
            AbstractStreamOperator<?> operator,
            String name,
            TypeSerializer<E> serializer,
            Function<E, K> keyOf,
            Entries<E> entries,
            Mark meaning,
            BlockPool blocks)
            throws Exception {
        this.operator = operator;
        this.nameOfExpiry = name + " expiry";
        this.entries = entries;
        this.keyOf = keyOf;
        this.meaning = meaning;
        this.allowedLag = Math.max(blocks.size(), Math.min(MOST_UNSAVED_BYTES, blocks.budget() / 4));
        this.keyGroups = operator.getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
        this.rows = new PackedLists<>(operator, name + " rows", new ListSerializer<>(serializer));
        this.marks = operator.getKeyedStateBackend()
                .getPartitionedState(
                        VoidNamespace.INSTANCE,
                        VoidNamespaceSerializer.INSTANCE,
                        new MapStateDescriptor<>(
                                name + " marks", LongSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE));
        this.expiry = new PackedLists<>(operator, nameOfExpiry, LongSerializer.INSTANCE);
    }

    /** The address up to which the log is saved. */
    long end() {
        return Math.max(end, entries.start());
    }

    /** Whether a restore would take a row of this time for one that has expired. That can be so only after the join's bound has changed. */
    boolean wouldLose(long time) {
        return time <= restoredExpiry;
    }

    /** About how many bytes a generation has, unless a checkpoint ends it. */
    long allowedLag() {
        return allowedLag;
    }

    /** Whether it is time to write pages. */
    boolean isBehind() {
        return entries.end() - end() + Long.BYTES * newMarkCount > allowedLag;
    }

    void noteMark(long at) {
        if (entries.savedId(at) != Entries.UNSAVED) {
            newMarks.add(at);
            newMarkCount++;
        }
    }

    /** Writes the rows up to the address, and all new marks. It leaves out rows that have expired or are removed. */
    void writePages(long until, long expiredThrough) throws Exception {
        // By the clock, so that the generations of subtasks that a rescale brings together are in the order of their
        // times.
        long id = Math.max(lastGeneration + 1, System.currentTimeMillis());
        Map<Integer, NewPage> pages = new HashMap<>();
        for (long at = end(); at < until; at = entries.after(at)) {
            if (entries.time(at) > expiredThrough && !(meaning == Mark.REMOVED && entries.isMarked(at))) {
                NewPage page = pageOf(at, pages);
                entries.setSavedId(at, id << PLACE_BITS | page.count++);
                entries.copyTo(at, page.rows);
                if (entries.isMarked(at)) {
                    page.marks.add(entries.savedId(at));
                }
            }
        }
        for (long at : newMarks.build().toArray()) {
            if (at >= entries.start() && entries.time(at) > expiredThrough) {
                pageOf(at, pages).marks.add(entries.savedId(at));
            }
        }
        newMarks = LongStream.builder();
        newMarkCount = 0;
        end = until;
        BitSet written = new BitSet();
        long count = 0;
        for (Map.Entry<Integer, NewPage> page : pages.entrySet()) {
            write(id, requireNonNull(groups.get(page.getKey())), page.getValue());
            written.set(page.getKey());
            count += page.getValue().count;
        }
        if (!written.isEmpty()) {
            lastGeneration = id;
            add(new Generation(id, until, written, count));
        }
    }

    private void add(Generation generation) {
        generations.add(generation);
        rowsInPages += generation.rows();
    }

    /** The number of saved rows, including those that have expired since. */
    long rowsInPages() {
        return rowsInPages;
    }

    private NewPage pageOf(long at, Map<Integer, NewPage> pages) throws IOException {
        int group = KeyGroupRangeAssignment.computeKeyGroupForKeyHash(entries.keyHash(at), keyGroups);
        NewPage page = pages.get(group);
        if (page == null) {
            page = new NewPage();
            // The place of the list's length.
            page.rows.writeInt(0);
            pages.put(group, page);
            if (!groups.containsKey(group)) {
                groups.put(group, new Group<>(keyOf.apply(entries.decode(at))));
            }
        }
        return page;
    }

    private void write(long generation, Group<K> group, NewPage page) throws Exception {
        if (page.count > 0) {
            byte[] list = page.rows.getCopyOfBuffer();
            ByteBuffer.wrap(list).putInt(page.count);
            rows.replaceWithBinary(group.filedUnder, generation, list);
        }
        DataOutputSerializer differences = new DataOutputSerializer(64);
        long before = 0;
        for (long id : page.marks.build().sorted().toArray()) {
            Wire.writeSigned(id - before, differences);
            before = id;
        }
        operator.setCurrentKey(group.filedUnder);
        marks.put(generation, differences.getCopyOfBuffer());
        group.pages++;
    }

    /** A restore finds the groups by this entry, so each checkpoint needs it. */
    void writeExpiry(long expiredThrough) throws Exception {
        for (Group<K> group : groups.values()) {
            if (expiredThrough > group.expiredThrough || !group.hasSavedExpiry) {
                group.expiredThrough = Math.max(group.expiredThrough, expiredThrough);
                group.hasSavedExpiry = true;
                expiry.replace(group.filedUnder, 0, List.of(group.expiredThrough));
            }
        }
    }

    /** Where the oldest generation's rows end, or the given address if there is none. */
    long endOfOldestPagesOr(long otherwise) {
        return generations.isEmpty() ? otherwise : generations.element().end();
    }

    int generations() {
        return generations.size();
    }

    /** Generations go in their order, so no mark goes before its row. */
    void dropBelow(long address) throws Exception {
        while (!generations.isEmpty() && generations.element().end() <= address) {
            Generation oldest = generations.remove();
            rowsInPages -= oldest.rows();
            for (int number : oldest.groups().stream().toArray()) {
                Group<K> group = requireNonNull(groups.get(number));
                rows.clear(group.filedUnder, oldest.id());
                marks.remove(oldest.id());
                if (--group.pages == 0) {
                    expiry.clear(group.filedUnder, 0);
                    groups.remove(number);
                }
            }
        }
        if (groups.isEmpty()) {
            restoredExpiry = Long.MIN_VALUE;
        }
    }

    /** Gives the log its rows, in the order in which they were written, and tells it where each generation ends. */
    void restore(Appender<E> log, Runnable endOfGeneration) throws Exception {
        List<K> keys;
        try (Stream<K> all = operator.<K>getKeyedStateBackend().getKeys(nameOfExpiry, 0L)) {
            keys = all.toList();
        }
        SortedMap<Long, BitSet> groupsOfGeneration = new TreeMap<>();
        Map<Integer, Map<Long, BitSet>> marked = new HashMap<>();
        for (K key : keys) {
            int number = KeyGroupRangeAssignment.assignToKeyGroup(key, keyGroups);
            Group<K> group = new Group<>(key);
            group.expiredThrough = expiry.get(key, 0).get(0);
            group.hasSavedExpiry = true;
            groups.put(number, group);
            restoredExpiry = Math.max(restoredExpiry, group.expiredThrough);
            Map<Long, BitSet> places = new HashMap<>();
            marked.put(number, places);
            for (Map.Entry<Long, byte[]> page : marks.entries()) {
                groupsOfGeneration
                        .computeIfAbsent(page.getKey(), absent -> new BitSet())
                        .set(number);
                readMarks(page.getValue(), places);
                group.pages++;
            }
        }
        for (Map.Entry<Long, BitSet> generation : groupsOfGeneration.entrySet()) {
            lastGeneration = generation.getKey();
            long count = 0;
            for (int number : generation.getValue().stream().toArray()) {
                BitSet places = requireNonNull(marked.get(number)).remove(lastGeneration);
                count += restorePage(
                        lastGeneration,
                        requireNonNull(groups.get(number)),
                        places == null ? new BitSet() : places,
                        log);
            }
            endOfGeneration.run();
            end = entries.end();
            add(new Generation(lastGeneration, end, generation.getValue(), count));
        }
        dropBelow(entries.start());
    }

    private static void readMarks(byte[] differences, Map<Long, BitSet> placesByGeneration) throws IOException {
        DataInputDeserializer in = new DataInputDeserializer(differences);
        for (long id = 0; in.available() > 0; ) {
            id += Wire.readSigned(in);
            placesByGeneration
                    .computeIfAbsent(id >>> PLACE_BITS, absent -> new BitSet())
                    .set((int) id & ((1 << PLACE_BITS) - 1));
        }
    }

    /** Returns how many rows the page has. */
    private int restorePage(long generation, Group<K> group, BitSet marked, Appender<E> log) throws Exception {
        int count = 0;
        for (List<E> page : rows.get(group.filedUnder, generation)) {
            count += page.size();
            for (int place = 0; place < page.size(); place++) {
                long at = log.append(page.get(place), marked.get(place), group.expiredThrough);
                if (at != Entries.NONE) {
                    entries.setSavedId(at, generation << PLACE_BITS | place);
                }
            }
        }
        return count;
    }
}
