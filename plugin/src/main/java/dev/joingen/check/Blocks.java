package dev.joingen.check;

import dev.joingen.check.expr.Formulas;
import dev.joingen.check.expr.Scope;
import dev.joingen.diagnostic.Diagnostics;
import dev.joingen.diagnostic.Mistake;
import dev.joingen.model.Expr;
import dev.joingen.model.Field;
import dev.joingen.model.Formula;
import dev.joingen.model.Routine;
import dev.joingen.model.Type;
import dev.joingen.relation.Select;
import dev.joingen.relation.Unnest;
import dev.joingen.spec.Spec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks one block over the rows of its {@code from} or its {@code join}, in the order in which its keys apply. */
final class Blocks {
    private final Diagnostics diagnostics;
    private final boolean upserts;
    private final List<Select.Column> atWriting = new ArrayList<>();

    /** With {@code upserts}, the block's sink writes by a key. */
    Blocks(Diagnostics diagnostics, boolean upserts) {
        this.diagnostics = diagnostics;
        this.upserts = upserts;
    }

    /** The columns of a changelog that have the time of writing. The checked block has NULL for each. */
    List<Select.Column> atWriting() {
        return List.copyOf(atWriting);
    }

    /** What a block gives. The time and the bounds are expressions over the select's input. */
    record Checked(Select select, @Nullable Expr time, Rows.@Nullable Bounds bounds) {}

    /** It is null if an error has been reported. {@code ownsJoin} is whether no other block reads the same join. */
    @Nullable
    Checked check(Spec.Block block, Rows source, boolean ownsJoin) {
        int errors = diagnostics.errors();
        Checked checked = block.sound() ? diagnostics.attempt(() -> build(block, source, ownsJoin)) : null;
        return diagnostics.errors() == errors ? checked : null;
    }

    private @Nullable Checked build(Spec.Block block, Rows source, boolean ownsJoin) {
        int errors = diagnostics.errors();
        Rows rows = block.unnest() == null ? source : unnest(block.unnest(), source);
        if (rows == null) {
            return null;
        }
        Formula where = new Formulas(diagnostics).test(block.where(), rows.scope(), "where");
        Spec.Top top = block.top();
        Checked selected = block.group() != null
                ? new GroupRules(diagnostics, block, block.group(), rows).check(where, ownsJoin)
                : block.over() != null
                        ? new OverRules(diagnostics, block.over(), rows).check(block, where)
                        : plain(block, rows, where);
        if (selected == null || diagnostics.errors() > errors) {
            return null;
        }
        if (upserts
                && (top == null
                        ? selected.select().traits().changes()
                        : top.groups().ttl() != null)) {
            selected = withoutTimeOfWriting(selected);
        }
        Checked checked = top == null
                ? selected
                : new TopRules(top, selected)
                        .check(block.group() == null
                                && block.over() == null
                                && rows.scope().window() == Scope.Window.NONE);
        if (checked.select().traits().changes()) {
            selected.select().formulas().forEach(formula -> Formulas.requireRepeatable(formula.expr(), formula.span()));
        }
        return checked;
    }

    private Checked withoutTimeOfWriting(Checked selected) {
        Select select = selected.select();
        select.columns().stream()
                .filter(column -> isTimeOfWriting(column.formula().expr()))
                .forEach(atWriting::add);
        List<Select.Column> columns = select.columns().stream()
                .map(column -> atWriting.contains(column)
                        ? new Select.Column(
                                column.name(),
                                column.formula()
                                        .with(new Expr.Literal(column.formula().type(), null)))
                        : column)
                .toList();
        return new Checked(new Select(select.input(), columns, select.where()), selected.time(), selected.bounds());
    }

    /** Whether it depends on the current time, and on nothing else. */
    private static boolean isTimeOfWriting(Expr value) {
        return value.calls(Routine.Trait.READS_CLOCK)
                && value.leaves().findAny().isEmpty()
                && value.parts().noneMatch(part -> part.type().isNested());
    }

    /** Where the rows have no window yet, that of {@code top} can be selected. */
    private Checked plain(Spec.Block block, Rows rows, @Nullable Formula where) {
        boolean topsWindow = block.top() != null
                && block.top().groups().window() != null
                && rows.scope().window() == Scope.Window.NONE;
        Scope scope = topsWindow ? rows.scope().withWindow(Scope.Window.PRESENT) : rows.scope();
        List<Select.Column> columns =
                new SelectItems(scope, new Formulas(diagnostics), diagnostics).check(block.select(), block.span());
        return new Checked(new Select(rows.relation(), columns, where), rows.time(), rows.bounds());
    }

    private @Nullable Rows unnest(Spec.Unnest unnest, Rows rows) {
        Formula array = new Formulas(diagnostics).value(unnest.field(), rows.scope());
        if (array == null) {
            return null;
        }
        if (!(array.type() instanceof Type.ArrayOf type)) {
            throw new Mistake(array.span(), "unnest takes an array, but this is " + array.type());
        }
        String name = unnest.as().text();
        if (rows.scope().hasField(name)) {
            throw new Mistake(
                    unnest.as().span(),
                    "the rows have a field '" + name + "' already",
                    "give the element another name");
        }
        Field element = Field.derived("unnest", name, type.element(), true);
        Scope.Table table = new Scope.Table("(unnest)", List.of(element), false, null, field -> false);
        return new Rows(
                new Unnest(rows.relation(), array, element, unnest.outer()),
                rows.scope().with(table),
                rows.time(),
                rows.bounds());
    }
}
