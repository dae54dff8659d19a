package dev.joingen.sqlimport;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.jspecify.annotations.Nullable;

/**
 * Translates queries into blocks. A query goes on in the block of its FROM for as long as the spec's order of keys allows, and else reads that as a view.
 *
 * @param named the views and tables that a query can name, among them those of its WITH
 */
record Queries(Script script, Map<String, SqlNode> named) {
    /** The reader is for the names of the query around this one. */
    Block of(SqlNode query, @Nullable TermReader outer) {
        if (query instanceof SqlWith with) {
            Map<String, SqlNode> more = new HashMap<>(named);
            with.withList.forEach(item -> {
                if (more.put(((SqlWithItem) item).name.getSimple(), item) != null) {
                    throw script.place(item).mistake("a table or a view has this name too", "give this query another");
                }
            });
            return new Queries(script, more).of(with.body, outer);
        }
        if (!(query instanceof SqlSelect select) || select.getFrom() == null) {
            throw script.place(query)
                    .mistake("a spec has no equivalent of "
                            + (query instanceof SqlOrderBy
                                    ? "ORDER BY or LIMIT here"
                                    : query instanceof SqlSelect ? "a SELECT without FROM" : query.getKind()));
        }
        if (select.hasHints() && select.getHints().toString().matches("(?is).*(STATE_TTL|LOOKUP).*")) {
            throw script.place(select)
                    .mistake("a hint that changes the result cannot be imported", "remove it, and set it in the spec");
        }
        Block block = filtered(new Sources(this).of(select.getFrom(), outer), conjuncts(select.getWhere()), outer);
        boolean groups = select.getGroup() != null
                || select.getHaving() != null
                || TermReader.hasAggregate(select.getSelectList());
        boolean ranks = select.getSelectList().toString().contains("ROW_NUMBER");
        if ((groups && block.group != null) || ((groups || ranks) && block.top != null)) {
            block = block.asView();
        }
        TermReader terms = new TermReader(script, block.columns, outer);
        if (groups) {
            new Grouper(block, script)
                    .group(select.getGroup() == null ? List.of() : terms.all(select.getGroup()), script.place(select));
        }
        if (select.getHaving() != null) {
            terms.of(select.getHaving()).conjuncts().forEach(block.having::add);
        }
        block.columns = columns(select.getSelectList(), terms);
        block.name = "";
        block.place = script.place(select);
        return select.isDistinct() ? distinct(block) : block;
    }

    private static List<SqlNode> conjuncts(@Nullable SqlNode test) {
        if (test == null) {
            return List.of();
        }
        return test.getKind() == SqlKind.AND
                ? ((SqlCall) test)
                        .getOperandList().stream()
                                .flatMap(part -> conjuncts(part).stream())
                                .toList()
                : List.of(test);
    }

    private Block filtered(Block source, List<SqlNode> all, @Nullable TermReader outer) {
        List<SqlNode> tests = new ArrayList<>(all);
        new Grouper(source, script).rank(tests);
        List<SqlNode> plain =
                tests.stream().filter(test -> !Subqueries.isTest(test)).toList();
        Block block = source.top != null && !tests.isEmpty() ? source.asView() : source;
        List<Term> terms = new TermReader(script, block.columns, outer).all(plain);
        terms.stream().flatMap(Term::conjuncts).forEach((block.group == null ? block.where : block.having)::add);
        new Steps(block, script).complete();
        for (SqlNode test : tests.stream().filter(Subqueries::isTest).toList()) {
            block = new Subqueries(this).join(block, (SqlCall) test, outer);
        }
        return block;
    }

    private List<Column> columns(SqlNodeList items, TermReader terms) {
        List<Column> columns = new ArrayList<>();
        for (SqlNode item : items) {
            if (item instanceof SqlIdentifier star && star.isStar()) {
                List<Column> all = terms.columns().stream()
                        .filter(column ->
                                star.names.size() == 1 || column.table().equals(star.names.get(0)))
                        .toList();
                if (all.isEmpty()) {
                    throw script.place(item).mistake("there is no table '" + star.names.get(0) + "'");
                }
                columns.addAll(all);
            } else if (item.getKind() == SqlKind.AS) {
                columns.add(
                        new Column("", ((SqlCall) item).operand(1).toString(), terms.of(((SqlCall) item).operand(0))));
            } else {
                columns.add(new Column(
                        "",
                        item instanceof SqlIdentifier name ? Script.nameOf(name) : "EXPR$" + columns.size(),
                        terms.of(item)));
            }
        }
        return columns;
    }

    private Block distinct(Block rows) {
        Block block = rows.group != null || rows.top != null ? rows.asView() : rows;
        new Grouper(block, script)
                .group(block.columns.stream().map(Column::term).toList(), block.place);
        return block;
    }
}
