package dev.joingen.sqlimport;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;

/** Gives a block its {@code group} or its {@code top}. */
record Grouper(Block block, Script script) {
    void group(List<Term> keys, Place place) {
        List<Term> by = new ArrayList<>(keys);
        for (Term key : keys) {
            if (key instanceof Term.Call call && call.op().matches("(TUMBLE|HOP|SESSION)\\(\\)")) {
                block.assign(
                        Window.of(
                                call.op().replace("()", ""),
                                call.args().subList(1, call.args().size()),
                                null,
                                script.zone(),
                                call.place()),
                        call.args().get(0));
                by.remove(key);
                by.addAll(List.of(new Term.Bound(null, false), new Term.Bound(null, true)));
            } else if (key instanceof Term.Call call && call.op().matches("GROUPING SETS|ROLLUP|CUBE")) {
                throw place.mistake("a spec has no equivalent of " + call.op());
            }
        }
        block.group = groups(by.stream()
                .filter(key -> !(key instanceof Term.Word) && !key.equals(new Term.Call("ROW()", List.of(), place)))
                .distinct()
                .toList());
    }

    private Block.Groups groups(List<Term> by) {
        Window window = block.pending;
        Term start = by.stream()
                .filter(key -> window == null ? key.equals(block.windowStart) : isBound(key, false))
                .findFirst()
                .orElse(null);
        Term end = by.stream()
                .filter(key -> window == null ? key.equals(block.windowEnd) : isBound(key, true))
                .findFirst()
                .orElse(null);
        if (start == null || end == null || block.changes() || (window == null && block.isOptional(block.first))) {
            block.requireNoPendingWindow();
            return new Block.Groups(by, null, true);
        }
        block.pending = null;
        block.windowStart = start;
        block.windowEnd = end;
        block.endsWithWindow = true;
        List<Term> others = by.stream()
                .filter(key -> !key.equals(start) && !key.equals(end) && !key.equals(Term.beforeEnd(end, block.place)))
                .toList();
        if (window != null
                && window.partition() != null
                && !Set.copyOf(window.partition()).equals(Set.copyOf(others))) {
            throw window.place()
                    .mistake(
                            "in a spec, a session's rows are those of one group",
                            "have the same columns in PARTITION BY and GROUP BY");
        }
        return new Block.Groups(window == null ? by : others, window, false);
    }

    private static boolean isBound(Term key, boolean end) {
        return key instanceof Term.Bound bound && bound.end() == end;
    }

    /** If the block numbers its rows, takes the test that limits those numbers out of the list, and applies it. */
    void rank(List<SqlNode> tests) {
        Term.Rank rank = block.rank().orElse(null);
        if (rank == null) {
            return;
        }
        TermReader terms = new TermReader(script, block.columns, null);
        for (SqlNode test : List.copyOf(tests)) {
            long rows = Subqueries.isTest(test) ? 0 : mostRows(terms.of(test), rank);
            if (rows > 0) {
                tests.remove(test);
                // Any other number stays what it is, and is an error only where it is selected.
                Term number = rows == 1
                        ? new Term.Call("CAST()", List.of(new Term.Word("1"), new Term.Word("BIGINT")), rank.place())
                        : new Term.Call("SIGN+", List.of(rank), rank.place());
                block.columns = block.columns.stream()
                        .map(column -> column.term().equals(rank) ? column.with(number) : column)
                        .toList();
                if (rows > 1 || !deduplicates(rank)) {
                    block.top = new Block.Top(groups(rank.by()), rank.order(), rows);
                }
                return;
            }
        }
    }

    private static long mostRows(Term test, Term.Rank rank) {
        if (!(test instanceof Term.Call call)
                || call.args().size() != 2
                || !call.args().get(0).equals(rank)
                || !(call.args().get(1) instanceof Term.Word limit)
                || !limit.text().matches("\\d{1,9}")) {
            return 0;
        }
        long rows = Long.parseLong(limit.text());
        return call.is("<=") || (call.is("=") && rows == 1) ? rows : call.is("<") ? rows - 1 : 0;
    }

    /** Each key's first row in time is what an input's {@code dedupe} keeps, and its last to arrive what a primary key does. */
    private boolean deduplicates(Term.Rank rank) {
        Leaf leaf = block.first;
        if (!block.isOneLeaf()
                || block.pending != null
                || !leaf.takesFilter()
                || leaf.changes()
                || rank.order().size() != 1
                || rank.by().isEmpty()
                || !rank.by().stream().allMatch(Term.Ref.class::isInstance)) {
            return false;
        }
        Term.Order order = rank.order().get(0);
        List<String> fields =
                rank.by().stream().map(key -> ((Term.Ref) key).field()).toList();
        if (order.descending()
                && order.term() instanceof Term.Arrival
                && block.where.isEmpty()
                && leaf.filter.isEmpty()) {
            leaf.primaryKey = fields;
        } else if (!order.descending() && leaf.offsetOf(order.term()).isPresent()) {
            leaf.useTime(order.term());
            leaf.dedupeBy = fields;
            leaf.filter.addAll(block.where);
            block.where.clear();
        } else {
            return false;
        }
        leaf.hasFinalFilter = true;
        return true;
    }
}
