package dev.joingen.support.operator.lookup;

import static java.util.Objects.requireNonNull;

import dev.joingen.support.expr.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Rows by their ranges, which may overlap. It is a search tree by start, kept shallow by random priorities, in which each node knows the greatest
 * end below it. A search visits about log n nodes for each row that it finds.
 */
final class RangeTree<K, L, R> implements HeapTable<K, L, R> {
    private final TableRanges<L, R> ranges;
    private final SplittableRandom priorities = new SplittableRandom(0);
    private @Nullable Node root;
    private long added;

    private final class Node implements Entry {
        final R row;
        final Object start;
        final Object end;

        /** Tells apart rows that have one start. */
        final long number = added++;

        final int priority = priorities.nextInt();
        Object greatestEnd;

        @Nullable
        Node lower;

        @Nullable
        Node higher;

        Node(R row, Object start, Object end) {
            this.row = row;
            this.start = start;
            this.end = end;
            this.greatestEnd = end;
        }

        boolean isBelow(Node other) {
            int order = compare(start, other.start);
            return order < 0 || (order == 0 && number < other.number);
        }

        Node with(@Nullable Node newLower, @Nullable Node newHigher) {
            lower = newLower;
            higher = newHigher;
            greatestEnd = greater(greater(end, newLower), newHigher);
            return this;
        }

        @Override
        public void remove() {
            root = without(requireNonNull(root), this);
        }
    }

    RangeTree(TableRanges<L, R> ranges) {
        this.ranges = ranges;
    }

    @Override
    public Entry add(K key, R row) {
        Object start = ranges.start(row);
        Object end = ranges.end(row);
        if (start == null || end == null) {
            return () -> {};
        }
        Node node = new Node(row, start, end);
        root = with(root, node);
        return node;
    }

    private Node with(@Nullable Node tree, Node node) {
        if (tree == null) {
            return node;
        }
        if (node.isBelow(tree)) {
            Node lower = with(tree.lower, node);
            return lower.priority > tree.priority
                    ? lower.with(lower.lower, tree.with(lower.higher, tree.higher))
                    : tree.with(lower, tree.higher);
        }
        Node higher = with(tree.higher, node);
        return higher.priority > tree.priority
                ? higher.with(tree.with(tree.lower, higher.lower), higher.higher)
                : tree.with(tree.lower, higher);
    }

    private @Nullable Node without(Node tree, Node node) {
        if (tree.number == node.number) {
            return merged(tree.lower, tree.higher);
        }
        return node.isBelow(tree)
                ? tree.with(without(requireNonNull(tree.lower), node), tree.higher)
                : tree.with(tree.lower, without(requireNonNull(tree.higher), node));
    }

    private @Nullable Node merged(@Nullable Node lower, @Nullable Node higher) {
        if (lower == null || higher == null) {
            return lower == null ? higher : lower;
        }
        return lower.priority > higher.priority
                ? lower.with(lower.lower, merged(lower.higher, higher))
                : higher.with(merged(lower, higher.lower), higher.higher);
    }

    @Override
    public List<R> find(K key, L left) {
        Object greatestStart = ranges.greatestStart(left);
        Object leastEnd = ranges.leastEnd(left);
        List<R> found = new ArrayList<>(1);
        if (greatestStart != null && leastEnd != null) {
            collect(root, greatestStart, leastEnd, found);
        }
        return found;
    }

    private void collect(@Nullable Node tree, Object greatestStart, Object leastEnd, List<R> found) {
        if (tree == null || compare(tree.greatestEnd, leastEnd) < 0) {
            return;
        }
        collect(tree.lower, greatestStart, leastEnd, found);
        if (compare(tree.start, greatestStart) <= 0) {
            if (compare(tree.end, leastEnd) >= 0) {
                found.add(tree.row);
            }
            collect(tree.higher, greatestStart, leastEnd, found);
        }
    }

    private Object greater(Object end, @Nullable Node tree) {
        return tree != null && compare(tree.greatestEnd, end) > 0 ? tree.greatestEnd : end;
    }

    /** As expressions do: text by code point, and the two zeros as equal. */
    @SuppressWarnings("unchecked")
    private static int compare(Object one, Object other) {
        if (one instanceof String text) {
            return Strings.compare(text, (String) other);
        }
        if (one instanceof Double || one instanceof Float) {
            return Double.compare(((Number) one).doubleValue() + 0.0, ((Number) other).doubleValue() + 0.0);
        }
        return ((Comparable<Object>) one).compareTo(other);
    }
}
