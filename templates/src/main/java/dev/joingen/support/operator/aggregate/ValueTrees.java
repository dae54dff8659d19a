package dev.joingen.support.operator.aggregate;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.expr.Multisets;
import dev.joingen.support.expr.PagePointer;
import dev.joingen.support.operator.SelfKeyedOperator;
import dev.joingen.support.state.log.CachedTable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.apache.flink.util.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the values of large groups in B+ trees, so that a change reads and writes a few pages however large its group is.
 *
 * <p>A tree's root is the group's own map from values to their copies. An entry with a negative number there is a {@link PagePointer}, which
 * stands for the values from its key up to the next entry. The values that the group's result needs stay in the root, ahead of all pointers,
 * and the pointers' heights only grow towards its end. A page is an accumulator in which just one map is in use.
 */
final class ValueTrees<K, A> {
    private static final int ENTRIES_OF_A_PAGE = 64;

    /** Besides the values that the result needs. */
    private static final int ENTRIES_OF_A_ROOT = 512;

    private final Accumulating<?, K, A, ?> fold;

    /** By their numbers. It is null if the groups keep no values that pages can hold. */
    private final @Nullable CachedTable<K, A> pages;

    /** The budget is for decoded pages, in bytes of heap. A page can double before it is split, so it is charged twice. */
    ValueTrees(SelfKeyedOperator<?> operator, Accumulating<?, K, A, ?> fold, long budget) throws Exception {
        this.fold = fold;
        this.pages = !areNeededBy(fold)
                ? null
                : operator.checkpointed(new CachedTable<>(
                        operator,
                        "pages",
                        fold.accumulatorSerializer(),
                        page -> 2 * fold.footprint(page),
                        budget,
                        operator.blocks()));
    }

    static <A> boolean areNeededBy(Accumulating<?, ?, A, ?> fold) {
        return !fold.pagedValues(fold.create()).isEmpty();
    }

    /** Whether the groups keep values, and so can be large. */
    boolean areInUse() {
        return pages != null;
    }

    private CachedTable<K, A> pages() {
        return requireNonNull(pages);
    }

    /** Merges a change into a group's accumulator, and into its pages. The change is used up. */
    void merge(K key, A group, A change) throws Exception {
        if (pages == null) {
            fold.merge(group, change);
            return;
        }
        List<Tree> trees = treesOf(key, group);
        for (Tree tree : trees) {
            tree.takeChangesToPages(tree.entriesOf(change));
        }
        fold.merge(group, change);
        boolean hasChangedRoots = false;
        for (Tree tree : trees) {
            tree.fillRoot();
            tree.shrinkRoot();
            hasChangedRoots |= tree.hasChangedRoot;
        }
        if (hasChangedRoots) {
            fold.measureAgain(group);
        }
        pages().trim();
    }

    /** Whether the group has no pages and needs none yet, so that a row can be added to it directly. */
    boolean isSmall(A group) {
        if (pages != null) {
            for (NavigableMap<?, Long> values : fold.pagedValues(group)) {
                if (values.size() >= ENTRIES_OF_A_ROOT
                        || (!values.isEmpty() && values.lastEntry().getValue() < 0)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Moves most values of a large accumulator into pages. */
    void spillValues(K key, A group) throws Exception {
        if (pages != null) {
            merge(key, group, fold.create());
        }
    }

    /** Merges an accumulator of rows that only append into a group's, and leaves it as it is. Both may have pages. */
    void mergeCopy(K key, A group, A more) throws Exception {
        if (pages == null) {
            fold.merge(group, more);
        } else {
            forEachPart(key, more, part -> merge(key, group, part));
        }
    }

    /** The same for one that is used up. */
    void absorb(K key, A group, A more) throws Exception {
        if (isSmall(more)) {
            merge(key, group, more);
        } else {
            mergeCopy(key, group, more);
            delete(key, more);
        }
    }

    /** The group's accumulator, or a copy with the values of all its pages if its results need those. */
    A withValuesOfResult(K key, A group) throws Exception {
        if (!fold.needsAllValues() || isSmall(group)) {
            return group;
        }
        A whole = fold.create();
        forEachPart(key, group, part -> fold.merge(whole, part));
        return whole;
    }

    /** Gives the consumer a copy of the accumulator and of each page below it. A copy has no pointers, since a merge drops negative numbers. */
    private void forEachPart(K key, A accumulator, ThrowingConsumer<A, Exception> each) throws Exception {
        A copy = fold.create();
        fold.merge(copy, accumulator);
        each.accept(copy);
        for (NavigableMap<?, Long> values : fold.pagedValues(accumulator)) {
            for (long entry : values.values()) {
                if (entry < 0) {
                    forEachPart(
                            key,
                            requireNonNull(
                                    pages().get(key, PagePointer.of(entry).page())),
                            each);
                    pages().trim();
                }
            }
        }
    }

    /** Deletes the pages of a group that goes. */
    void delete(K key, A group) throws Exception {
        if (pages == null) {
            return;
        }
        for (Tree tree : treesOf(key, group)) {
            tree.deleteBelow(tree.root);
        }
    }

    private List<Tree> treesOf(K key, A group) {
        return IntStream.range(0, fold.pagedValues(group).size())
                .mapToObj(index -> new Tree(key, index, group))
                .toList();
    }

    /** One of a group's maps. */
    private final class Tree {
        private final K key;
        private final int index;
        final NavigableMap<Object, Long> root;

        /** Whether entries have come or gone in the root behind its accumulator's back. */
        boolean hasChangedRoot;

        Tree(K key, int index, A group) {
            this.key = key;
            this.index = index;
            this.root = entriesOf(group);
        }

        @SuppressWarnings("unchecked")
        NavigableMap<Object, Long> entriesOf(A accumulator) {
            return (NavigableMap<Object, Long>) fold.pagedValues(accumulator).get(index);
        }

        /** The caller may change it until the cache is next trimmed. */
        private NavigableMap<Object, Long> pageForChanging(int number) throws Exception {
            A page = requireNonNull(pages().get(key, number));
            pages().put(key, number, page);
            return entriesOf(page);
        }

        /** Returns the new page's number. It is drawn at random, since a counter would have to survive a rescale. */
        private int addPage(A page) throws Exception {
            int number;
            do {
                number = ThreadLocalRandom.current().nextInt(PagePointer.MOST_PAGES);
            } while (pages().get(key, number) != null);
            fold.measureAgain(page);
            pages().put(key, number, page);
            return number;
        }

        /** Applies and removes the changes whose values belong in pages. */
        void takeChangesToPages(NavigableMap<Object, Long> changes) throws Exception {
            if (!hasPointers()) {
                return;
            }
            int size = root.size();
            for (Iterator<Map.Entry<Object, Long>> all = changes.entrySet().iterator(); all.hasNext(); ) {
                Map.Entry<Object, Long> change = all.next();
                Map.Entry<Object, Long> floor = root.floorEntry(change.getKey());
                if (floor != null && floor.getValue() < 0) {
                    applyBelow(root, change.getKey(), change.getValue());
                    all.remove();
                    pages().trim();
                }
            }
            hasChangedRoot |= root.size() != size;
        }

        private boolean hasPointers() {
            return !root.isEmpty() && root.lastEntry().getValue() < 0;
        }

        private void applyBelow(NavigableMap<Object, Long> parent, Object value, long change) throws Exception {
            Map.Entry<Object, Long> child = parent.floorEntry(value);
            // If the page's first child has gone, its next one now begins at this value.
            Object lowest = child == null ? value : child.getKey();
            PagePointer pointer = PagePointer.of((child == null ? parent.pollFirstEntry() : child).getValue());
            NavigableMap<Object, Long> page = pageForChanging(pointer.page());
            if (pointer.height() == 1) {
                Multisets.merge(page, value, change);
            } else {
                applyBelow(page, value, change);
            }
            if (page.isEmpty()) {
                parent.remove(lowest);
                pages().remove(key, pointer.page());
                return;
            }
            if (page.size() > 2 * ENTRIES_OF_A_PAGE) {
                moveToNewPage(page, page.lastKey(), parent, pointer.height());
            }
            parent.put(lowest, new PagePointer(pointer.height(), pointer.page(), Multisets.count(page)).encoded());
        }

        /** Moves a page's worth of entries, up to the last one, and gives the parent a pointer to them. */
        private void moveToNewPage(
                NavigableMap<Object, Long> from, Object last, NavigableMap<Object, Long> parent, int height)
                throws Exception {
            A accumulator = fold.create();
            NavigableMap<Object, Long> page = entriesOf(accumulator);
            NavigableMap<Object, Long> candidates = from.headMap(last, true);
            while (page.size() < ENTRIES_OF_A_PAGE) {
                Map.Entry<Object, Long> entry = candidates.pollLastEntry();
                page.put(entry.getKey(), entry.getValue());
            }
            parent.put(page.firstKey(), new PagePointer(height, addPage(accumulator), Multisets.count(page)).encoded());
        }

        /** Reads pages into the root until it has the values that the result needs. */
        void fillRoot() throws Exception {
            while (hasPointers()) {
                Map.Entry<Object, Long> first = root.entrySet().stream()
                        .limit(fold.valuesInResult())
                        .filter(entry -> entry.getValue() < 0)
                        .findFirst()
                        .orElse(null);
                if (first == null) {
                    return;
                }
                int page = PagePointer.of(first.getValue()).page();
                root.remove(first.getKey());
                root.putAll(pageForChanging(page));
                pages().remove(key, page);
                hasChangedRoot = true;
            }
        }

        /** Moves the ends of runs of one height into new pages, from the values upwards, until the root is small enough. */
        void shrinkRoot() throws Exception {
            for (int height = 0; root.size() - fold.valuesInResult() > ENTRIES_OF_A_ROOT; height++) {
                int wanted = height;
                List<Object> run = root.entrySet().stream()
                        .skip(fold.valuesInResult())
                        .filter(entry -> PagePointer.heightOf(entry.getValue()) == wanted)
                        .map(Map.Entry::getKey)
                        .toList();
                for (int end = run.size(); end >= ENTRIES_OF_A_PAGE; end -= ENTRIES_OF_A_PAGE) {
                    moveToNewPage(root, run.get(end - 1), root, height + 1);
                    pages().trim();
                }
                hasChangedRoot = true;
            }
        }

        void deleteBelow(NavigableMap<Object, Long> parent) throws Exception {
            for (long entry : parent.values()) {
                if (entry < 0) {
                    PagePointer pointer = PagePointer.of(entry);
                    if (pointer.height() > 1) {
                        deleteBelow(pageForChanging(pointer.page()));
                    }
                    pages().remove(key, pointer.page());
                }
            }
        }
    }
}
