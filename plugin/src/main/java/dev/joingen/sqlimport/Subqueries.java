package dev.joingen.sqlimport;

import dev.joingen.model.JoinType;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOrderBy;
import org.jspecify.annotations.Nullable;

/** Translates EXISTS, IN and LATERAL into steps. */
record Subqueries(Queries queries) {
    /** A subquery as one leaf, and its tests that name the query around it. */
    record Correlated(Block rows, List<Term> tests) {}

    static boolean isTest(SqlNode test) {
        return switch (test.getKind()) {
            case NOT -> isTest(((SqlCall) test).operand(0));
            case EXISTS -> true;
            case IN, NOT_IN -> ((SqlCall) test).operand(1).isA(SqlKind.QUERY);
            default -> false;
        };
    }

    /** The block with a semi or an anti step for the test. */
    Block join(Block rows, SqlCall written, @Nullable TermReader outer) {
        Script script = queries.script();
        Place place = script.place(written);
        boolean negated = false;
        SqlCall test = written;
        for (; test.getKind() == SqlKind.NOT; test = test.operand(0)) {
            negated = !negated;
        }
        negated ^= test.getKind() == SqlKind.NOT_IN;
        JoinType type = negated ? JoinType.ANTI : JoinType.SEMI;
        Block left = Sources.forJoin(rows, type);
        TermReader terms = new TermReader(script, left.columns, outer);
        boolean exists = test.getKind() == SqlKind.EXISTS;
        Block subquery = queries.of(test.operand(exists ? 0 : 1), terms);
        if (exists && subquery.endsWithJoin()) {
            subquery.columns = List.of();
        }
        Correlated right = detached(subquery, left);
        Step step = new Step(type, right.rows().first, place);
        step.window = right.rows().pending;
        step.tests.addAll(right.tests());
        if (!exists) {
            Term value = terms.of(test.operand(0));
            List<Term> values = value.is("ROW()") ? value.args() : List.of(value);
            List<Column> columns = right.rows().columns;
            if (values.size() != columns.size()) {
                throw place.mistake(
                        "IN has " + values.size() + " values, and its subquery " + columns.size() + " columns");
            }
            for (int i = 0; i < values.size(); i++) {
                step.tests.add(equal(values.get(i), columns.get(i).term(), negated, left, place));
            }
        }
        left.steps.add(step);
        new Steps(left, script).complete();
        return left;
    }

    /** NOT IN also leaves a row out if a NULL may be equal to it. */
    private static Term equal(Term one, Term other, boolean negated, Block left, Place place) {
        Term equal = new Term.Call("=", List.of(one, other), place);
        return negated && !(isRequired(one, left) && isRequired(other, left))
                ? new Term.Call("IS NOT FALSE", List.of(equal), place)
                : equal;
    }

    private static boolean isRequired(Term term, Block left) {
        return term instanceof Term.Ref ref
                && ref.leaf().table != null
                && ref.leaf()
                        .table
                        .field(ref.field())
                        .filter(Table.Field::required)
                        .isPresent()
                && !(left.leaves().contains(ref.leaf()) && left.isOptional(ref.leaf()));
    }

    /** A subquery with ORDER BY and LIMIT gives the top rows for each value of its keys. */
    Correlated lateral(SqlNode query, Block left, String name) {
        SqlOrderBy ordered = query instanceof SqlOrderBy order ? order : null;
        Block rows = queries.of(
                ordered == null ? query : ordered.query, new TermReader(queries.script(), left.columns, null));
        rows.name = name;
        if (ordered != null) {
            Place place = queries.script().place(ordered);
            List<Term> tests =
                    rows.where.stream().filter(test -> isCorrelated(test, left)).toList();
            List<Term> keys = tests.stream()
                    .filter(test -> test.is("=") && test.args().stream().anyMatch(side -> side.isOf(left.leaves())))
                    .flatMap(test -> test.args().stream())
                    .filter(side -> side.isOf(rows.leaves()))
                    .toList();
            if (!(ordered.fetch instanceof SqlNumericLiteral limit)
                    || ordered.offset != null
                    || keys.size() != tests.size()
                    || !rows.endsWithJoin()) {
                throw place.mistake(
                        "a lateral subquery with ORDER BY needs LIMIT, and can only be equal to the query around it");
            }
            rows.top = new Block.Top(
                    new Block.Groups(keys, null, true),
                    new TermReader(queries.script(), rows.columns, null).order(ordered.orderList),
                    limit.longValue(true));
            return detached(rows, tests);
        }
        return detached(rows, left);
    }

    private static boolean isCorrelated(Term test, Block around) {
        return !Collections.disjoint(test.leaves(), around.leaves());
    }

    private static Correlated detached(Block subquery, Block around) {
        List<Term> tests = subquery.where.stream()
                .filter(test -> isCorrelated(test, around))
                .toList();
        if (!tests.isEmpty() && (subquery.group != null || subquery.top != null)) {
            throw subquery.place.mistake("a subquery that has groups cannot name the query around it");
        }
        return detached(subquery, tests);
    }

    /** The fields that the tests read become further columns for a moment, so that they are there if the subquery becomes a view. */
    private static Correlated detached(Block subquery, List<Term> tests) {
        subquery.where.removeAll(tests);
        int own = subquery.columns.size();
        List<Term> read = tests.stream()
                .flatMap(Term::parts)
                .filter(part ->
                        (part instanceof Term.Element || (part.args().isEmpty() && part.isOf(subquery.leaves()))))
                .distinct()
                .toList();
        subquery.columns = Stream.concat(
                        subquery.columns.stream(),
                        read.stream()
                                .map(term ->
                                        new Column("", term instanceof Term.Ref ref ? ref.field() : "value", term)))
                .toList();
        Block leaf = Sources.asLeaf(subquery);
        List<Column> all = leaf.columns;
        leaf.columns = all.subList(0, own);
        return new Correlated(
                leaf,
                tests.stream()
                        .map(test -> test.replacing(part -> read.contains(part)
                                ? all.get(own + read.indexOf(part)).term()
                                : part))
                        .toList());
    }
}
