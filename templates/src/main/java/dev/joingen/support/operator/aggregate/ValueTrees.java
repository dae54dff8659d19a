package dev.joingen.support.operator.aggregate;

import dev.joingen.support.expr.Multisets;
import dev.joingen.support.expr.PagePointer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.IntStream;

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

    private final Fold<?, K, A, ?> fold;
    private final PageCache<K, A> pages;

    ValueTrees(Fold<?, K, A, ?> fold, PageCache<K, A> pages) {
        this.fold = fold;
        this.pages = pages;
    }

    /** Merges a change into a group's accumulator, and into its pages. The change is used up. */
    void merge(K key, A group, A change) throws Exception {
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
        pages.trim();
    }

    /** Deletes the pages of a group that goes. */
    void delete(K key, A group) throws Exception {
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
                    pages.trim();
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
            NavigableMap<Object, Long> page = entriesOf(pages.forChanging(key, pointer.page()));
            if (pointer.height() == 1) {
                Multisets.merge(page, value, change);
            } else {
                applyBelow(page, value, change);
            }
            if (page.isEmpty()) {
                parent.remove(lowest);
                pages.delete(key, pointer.page());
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
            parent.put(
                    page.firstKey(),
                    new PagePointer(height, pages.add(key, accumulator), Multisets.count(page)).encoded());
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
                root.putAll(entriesOf(pages.forChanging(key, page)));
                pages.delete(key, page);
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
                    pages.trim();
                }
                hasChangedRoot = true;
            }
        }

        void deleteBelow(NavigableMap<Object, Long> parent) throws Exception {
            for (long entry : parent.values()) {
                if (entry < 0) {
                    PagePointer pointer = PagePointer.of(entry);
                    if (pointer.height() > 1) {
                        deleteBelow(entriesOf(pages.forChanging(key, pointer.page())));
                    }
                    pages.delete(key, pointer.page());
                }
            }
        }
    }
}
