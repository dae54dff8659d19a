package dev.joingen.plan;

import dev.joingen.diagnostic.Span;
import dev.joingen.model.Expr;
import dev.joingen.model.Formula;
import dev.joingen.model.Names;
import dev.joingen.relation.Aggregate;
import dev.joingen.relation.Dedupe;
import dev.joingen.relation.Join;
import dev.joingen.relation.Over;
import dev.joingen.relation.Relation;
import dev.joingen.relation.Scan;
import dev.joingen.relation.Select;
import dev.joingen.relation.Top;
import dev.joingen.relation.Union;
import dev.joingen.relation.Unnest;
import dev.joingen.relation.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The fields and window bounds that later formulas read, as the columns of a record that carries them there. */
record Leaves(List<Select.Column> columns) {
    /** A record cannot be empty, so without any leaves it has a constant. */
    static Leaves of(Stream<Expr> leaves, Span span) {
        Names names = new Names();
        List<Select.Column> columns = leaves.distinct()
                .map(leaf -> {
                    String text = leaf instanceof Expr.Ref ref
                            ? ref.field().input() + "." + ref.field().name()
                            : ((Expr.WindowBound) leaf).name();
                    return new Select.Column(names.distinct(text), new Formula(leaf, text, span));
                })
                .toList();
        return new Leaves(
                columns.isEmpty()
                        ? List.of(new Select.Column("one", new Formula(Expr.Literal.of(1), "1", span)))
                        : columns);
    }

    static Stream<Expr> in(Stream<Formula> formulas) {
        return formulas.flatMap(formula -> formula.expr().leaves());
    }

    /** What a block reads of the join that it stands on, given what is read of the relation itself. It is nothing for a block with {@code from}. */
    static Stream<Expr> readFromJoin(Relation relation, Stream<Expr> read) {
        return relation.accept(new Relation.Visitor<Stream<Expr>>() {
            @Override
            public Stream<Expr> scan(Scan scan) {
                return Stream.empty();
            }

            @Override
            public Stream<Expr> dedupe(Dedupe dedupe) {
                return Stream.empty();
            }

            @Override
            public Stream<Expr> view(View view) {
                return Stream.empty();
            }

            @Override
            public Stream<Expr> join(Join join) {
                return read;
            }

            @Override
            public Stream<Expr> unnest(Unnest unnest) {
                return readFromJoin(unnest.input(), readBefore(unnest, read));
            }

            @Override
            public Stream<Expr> aggregate(Aggregate aggregate) {
                return readFromJoin(aggregate.input(), in(aggregate.formulas()));
            }

            @Override
            public Stream<Expr> select(Select select) {
                return readFromJoin(select.input(), in(select.formulas()));
            }

            @Override
            public Stream<Expr> union(Union union) {
                return Stream.empty();
            }

            @Override
            public Stream<Expr> over(Over over) {
                return readFromJoin(over.input(), Stream.empty());
            }

            @Override
            public Stream<Expr> top(Top top) {
                return readFromJoin(top.input(), Stream.empty());
            }
        });
    }

    /** What must be read of the rows before they are unnested. */
    static Stream<Expr> readBefore(Unnest unnest, Stream<Expr> read) {
        return Stream.concat(
                unnest.array().expr().leaves(),
                read.filter(
                        leaf -> !(leaf instanceof Expr.Ref ref && ref.field().equals(unnest.element()))));
    }

    Projection into(RecordPlan row) {
        return new Projection(columns.stream().map(Select.Column::formula).toList(), null, row);
    }

    /** Rewrites a formula to read the record. A leaf that the record lacks stays as it is. */
    UnaryOperator<Formula> reader() {
        Map<Expr, Expr> carried = new HashMap<>();
        columns.forEach(column -> carried.put(
                column.formula().expr(),
                new Expr.Ref(column.asField(""), column.formula().expr().nullable())));
        return formula -> formula.with(formula.expr().replacing(leaf -> carried.getOrDefault(leaf, leaf)));
    }
}
